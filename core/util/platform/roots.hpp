// How paths and file names differ between systems. On Windows a normal path reads "C:/a/b" or
// "//server/share/a", and "/" stands above all drives.
#pragma once

#include <string>
#include <string_view>

namespace wolf::platform {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

inline constexpr const char* program_suffix = is_windows ? ".exe" : "";
// Of our plugins and grammars, on macOS too.
inline constexpr const char* library_suffix = is_windows ? ".dll" : ".so";
// Between the folders of PATH.
inline constexpr char list_separator = is_windows ? ';' : ':';

constexpr bool starts_with_drive(std::string_view path) {
  return is_windows && path.size() >= 2 && path[1] == ':' && (path[0] | 0x20) >= 'a' &&
         (path[0] | 0x20) <= 'z' && (path.size() == 2 || path[2] == '/' || path[2] == '\\');
}

constexpr bool is_absolute(std::string_view path) {
  return path.starts_with('/') || (is_windows && path.starts_with('\\')) || starts_with_drive(path);
}

// On Windows, backslashes become slashes, and Git Bash's "/c/a" becomes "C:/a".
std::string with_slashes(std::string_view path);

} // namespace wolf::platform
