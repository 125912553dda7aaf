// What other modules and `openwolf status` can ask. docs/find.md describes the JSON.
#pragma once

#include <openwolf/host.hpp>

namespace wolf::symbols {

Json update(Host host, const Json& arguments);
Json outline(Host host, std::string_view path);
Json ranked_files(Host host, std::string_view prefix);
Json status(Host host);

} // namespace wolf::symbols
