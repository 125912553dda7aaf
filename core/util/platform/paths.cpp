#include "util/platform/paths.hpp"

#include "util/text/strings.hpp"

#include <array>
#include <climits>
#include <cstdlib>
#include <vector>

#ifdef __linux__
#include <cerrno>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace wolf::platform {
namespace {

// realpath makes a system call for each part of a path, and a hook resolves dozens of paths.
bool is_known_free_of_links([[maybe_unused]] const std::string& path) {
#ifdef __linux__
  const open_how how{.flags = O_PATH | O_CLOEXEC, .mode = 0, .resolve = RESOLVE_NO_SYMLINKS};
  const long file = syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how);
  return file >= 0 ? close(static_cast<int>(file)) == 0 : errno == ENOENT;
#else
  return false;
#endif
}

} // namespace

std::string join_path(std::string_view folder, std::string_view path) {
  if (folder.empty() || path.starts_with('/')) {
    return std::string(path);
  }
  return std::string(folder).append(path.empty() || folder.ends_with('/') ? "" : "/").append(path);
}

std::string normal_path(std::string_view path) {
  const bool absolute = path.starts_with('/');
  std::vector<std::string_view> parts;
  for (const std::string_view part : text::split(path, '/')) {
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != "." && !(part == ".." && absolute)) {
      parts.push_back(part);
    }
  }
  return (absolute ? "/" : "") + text::join(parts, "/");
}

std::string_view parent_of(std::string_view path) {
  const size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash == 0 ? 1 : slash);
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : text::lower(name.substr(dot + 1));
}

std::optional<std::string> relative_to(std::string_view folder, std::string_view path) {
  if (path == folder) {
    return "";
  }
  folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
  if (path.starts_with(folder) && path.substr(folder.size()).starts_with('/')) {
    return std::string(path.substr(folder.size() + 1));
  }
  return std::nullopt;
}

std::string real_path(std::string_view path) {
  if (std::string normal = normal_path(path);
      normal == path && path.starts_with('/') && is_known_free_of_links(normal)) {
    return normal;
  }
  std::array<char, PATH_MAX> resolved{};
  for (std::string_view known = path; path.size() < PATH_MAX; known = parent_of(known)) {
    if (realpath(known.empty() ? "." : std::string(known).c_str(), resolved.data()) != nullptr) {
      return normal_path(std::string(resolved.data()) + "/" +
                         std::string(path.substr(known.size())));
    }
    if (known.empty() || known == "/") {
      break;
    }
  }
  return normal_path(path);
}

} // namespace wolf::platform
