#include "util/platform/paths.hpp"

#include "util/platform/roots.hpp"
#include "util/platform/system.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <vector>

namespace wolf::platform {
namespace {

size_t last_slash(std::string_view path) {
  return is_windows ? path.find_last_of("/\\") : path.rfind('/');
}

} // namespace

std::string with_slashes(std::string_view path) {
  std::string result(path);
  if constexpr (is_windows) {
    std::ranges::replace(result, '\\', '/');
    if (result.starts_with("//?/")) {
      result.replace(0, result.starts_with("//?/UNC/") ? 7 : 4, result[5] == ':' ? "" : "/");
    }
    if (result.size() > 2 && result[0] == '/' && text::is_letter(result[1]) && result[2] == '/') {
      result.replace(0, 2, {result[1], ':'});
    }
    if (starts_with_drive(result)) {
      result[0] = static_cast<char>(result[0] & ~0x20);
    }
  }
  return result;
}

std::string join_path(std::string_view folder, std::string_view path) {
  if (folder.empty() || is_absolute(path)) {
    return with_slashes(path);
  }
  std::string joined = with_slashes(folder);
  return joined.append(path.empty() || joined.ends_with('/') ? "" : "/").append(with_slashes(path));
}

std::string normal_path(std::string_view path) {
  const std::string slashed = with_slashes(path);
  const bool is_share =
      is_windows && slashed.starts_with("//") && slashed.size() > 2 && slashed[2] != '/';
  const std::string_view root = is_share ? "//" : slashed.starts_with('/') ? "/" : "";
  const size_t fixed = starts_with_drive(slashed) ? 1 : 0;
  std::vector<std::string_view> parts;
  for (const std::string_view part : text::split(slashed, '/')) {
    if (part == ".." && parts.size() > fixed && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != "." && !(part == ".." && is_absolute(slashed))) {
      parts.push_back(part);
    }
  }
  return std::string(root) + text::join(parts, "/");
}

std::string_view parent_of(std::string_view path) {
  const size_t slash = last_slash(path);
  if (slash == 0 || (slash == std::string_view::npos && starts_with_drive(path))) {
    return "/";
  }
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view file_name_of(std::string_view path) { return path.substr(last_slash(path) + 1); }

std::string extension_of(std::string_view path) {
  const std::string_view name = file_name_of(path);
  const size_t dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? "" : text::lower(name.substr(dot + 1));
}

std::optional<std::string> relative_to(std::string_view folder, std::string_view path) {
  if (system::are_same_names(path, folder)) {
    return "";
  }
  if (folder == "/" && starts_with_drive(path)) {
    return std::string(path);
  }
  folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
  if (path.size() > folder.size() && path[folder.size()] == '/' &&
      system::are_same_names(path.substr(0, folder.size()), folder)) {
    return std::string(path.substr(folder.size() + 1));
  }
  return std::nullopt;
}

std::string real_path(std::string_view path) {
  if (std::string normal = normal_path(path);
      normal == path &&
      (path == "/" || (is_absolute(path) && system::is_known_free_of_links(normal)))) {
    return normal;
  }
  constexpr size_t longest = is_windows ? 32'767 : 4096;
  for (std::string_view known = path; path.size() < longest; known = parent_of(known)) {
    if (known == "/" && !path.starts_with('/')) {
      break; // A drive that is not there.
    }
    if (const auto real = system::resolved(known.empty() ? "." : std::string(known))) {
      return normal_path(join_path(*real, "./" + std::string(path.substr(known.size()))));
    }
    if (known.empty() || (known.size() == 1 && is_absolute(known))) {
      break;
    }
  }
  return normal_path(path);
}

} // namespace wolf::platform
