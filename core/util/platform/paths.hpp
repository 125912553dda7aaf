// Paths as UTF-8 strings with forward slashes. std::filesystem would bring <locale>, and its
// start-up cost, into every plugin.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

// `path` itself if it is absolute.
std::string join_path(std::string_view folder, std::string_view path);
// Without "." and ".." parts, doubled slashes or a final slash. Asks the disk nothing.
std::string normal_path(std::string_view path);
// "a/b" for "a/b/c", "" for "c", and "/" for "/c" and for "/".
std::string_view parent_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
// Lower-case and without the dot; empty for ".gitignore".
std::string extension_of(std::string_view path);
// For normal paths: "" for `folder` itself, and none for a path outside it.
std::optional<std::string> relative_to(std::string_view folder, std::string_view path);
// Absolute, with symbolic links resolved in as much of it as exists.
std::string real_path(std::string_view path);

} // namespace wolf::platform
