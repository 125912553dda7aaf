#include "util/platform/process.hpp"

#include "util/platform/launch.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

namespace wolf::platform {

std::vector<std::string> folders_in(std::string_view list) {
  std::vector<std::string> folders;
  for (std::string_view folder : text::split(list, list_separator)) {
    if (is_windows && folder.size() > 2 && folder.starts_with('"') && folder.ends_with('"')) {
      folder = folder.substr(1, folder.size() - 2);
    }
    if (is_absolute(folder)) {
      folders.push_back(with_slashes(folder));
    }
  }
  return folders;
}

std::string find_program(std::string_view name, std::string_view list) {
  for (const std::string& folder : folders_in(list)) {
    if (std::string program = program_at(join_path(folder, name)); !program.empty()) {
      return program;
    }
  }
  return "";
}

bool is_on_path(const std::string& program) {
  return !find_program(program, environment("PATH")).empty();
}

std::string home_folder() {
  const std::string home = home_as_set();
  return home.empty() ? home : real_path(home);
}

std::string current_folder() { return real_path("."); }

std::optional<std::string> output_of(const std::vector<std::string>& command) {
  return output_for({command}, "");
}

} // namespace wolf::platform
