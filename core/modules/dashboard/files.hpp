// The only files that are served as they are.
#pragma once

#include "util/server/server.hpp"

#include <string_view>

namespace wolf::dashboard {

// What keeps a note from running as code, and another site from framing or embedding the page.
std::map<std::string, std::string> protective_headers();
// A part of the page, which is the same for everyone and holds no data.
server::Response page_file(const std::string& plugin_folder, std::string_view path);
server::Response capture_file(const std::string& wolf_folder, std::string_view name);

} // namespace wolf::dashboard
