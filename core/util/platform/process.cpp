#include "util/platform/process.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdlib>

namespace wolf::platform {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_on_path(const std::string& program) {
  const std::string folders = environment("PATH");
  return std::ranges::any_of(text::split(folders, ':'), [&](std::string_view folder) {
    return folder.starts_with('/') && is_file(join_path(folder, program));
  });
}

std::string home_folder() {
  const std::string home = environment("HOME");
  return home.empty() ? home : real_path(home);
}

std::string current_folder() { return real_path("."); }

} // namespace wolf::platform
