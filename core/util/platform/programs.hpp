// Where the user's programs and folders are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::platform {

// The absolute folders of a list such as PATH. Any other would lie in whichever project is open.
std::vector<std::string> folders_in(std::string_view list);
// The file that `path` runs, which on Windows may add .exe or .cmd. Empty if there is none.
std::string program_at(const std::string& path);
// The first in the folders of `list`; else empty.
std::string find_program(std::string_view name, std::string_view list);
// A PATH with the system's own programs alone.
std::string system_path();

// HOME, or USERPROFILE on Windows, with its links. Empty if it is not set.
std::string home_as_set();
std::string temporary_folder();

// Makes the user's browser show it. Throws Error if nothing can be started.
void open_in_browser(const std::string& url);

// Makes `folder`/NAME run `program`, whose file has that name. On Windows, where a link to a file
// takes a privilege, `folder` itself becomes a junction.
void link_program(const std::string& folder, const std::string& program);
// The link that this makes.
std::string link_to_program(const std::string& folder, std::string_view name);

} // namespace wolf::platform
