// What other modules can ask about the project's files. docs/find.md describes the JSON.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/host.hpp>

namespace wolf::anatomy {

// None of these changes anatomy.md.
Json refresh_files(Host host, const Settings& settings, const Json& time_limit_ms);
Json verify_files(Host host, const Settings& settings, const std::vector<std::string>& paths);
Json search_files(Host host, const Settings& settings, std::string_view text);
Json files_under(Host host, const std::string& prefix);
Json written_files(Host host);

} // namespace wolf::anatomy
