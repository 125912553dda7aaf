// What other modules can ask about the project's files.
#pragma once

#include "contracts/anatomy.hpp"
#include "modules/index/anatomy/index.hpp"
#include "modules/index/anatomy/settings.hpp"

#include <openwolf/host.hpp>

namespace wolf::anatomy {

Verify::Reply verify_files(Host host, const Settings& settings,
                           const std::vector<std::string>& paths);
IndexedTexts texts_among(const std::vector<FileRow>& rows);

} // namespace wolf::anatomy
