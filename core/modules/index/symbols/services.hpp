// What other modules and `openwolf status` can ask.
#pragma once

#include "contracts/open.hpp"
#include "contracts/symbols.hpp"

#include <openwolf/host.hpp>

namespace wolf::symbols {

Update::Reply update(Host host, const anatomy::Inventory& walk);
anatomy::Scanned::Reply report_of(const Update::Reply& done);
anatomy::Divide::Reply divide(Host host, std::string_view path);
Outline::Reply outline(Host host, std::string_view path);
Files::Reply ranked_files(Host host, std::string_view prefix);
open::Status::Reply status(Host host);

} // namespace wolf::symbols
