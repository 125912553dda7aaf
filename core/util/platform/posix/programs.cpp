#include "util/platform/programs.hpp"

#include "util/platform/launch.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"

#include <cerrno>
#include <unistd.h>

namespace wolf::platform {

std::string program_at(const std::string& path) {
  const std::optional<FileInfo> info = file_info(path);
  return info && info->type == FileType::regular && (info->mode & 0111U) != 0 ? path : "";
}

std::string system_path() { return "/usr/bin:/bin"; }

std::string home_as_set() { return environment("HOME"); }

std::string temporary_folder() {
  const std::string chosen = environment("TMPDIR");
  return chosen.starts_with('/') ? chosen : "/tmp";
}

void open_in_browser(const std::string& url) {
  start_detached({{is_on_path("xdg-open") ? "xdg-open" : "open", url}}, "/dev/null");
}

void link_program(const std::string& folder, const std::string& program) {
  const std::string link = link_to_program(folder, file_name_of(program));
  make_folders(folder);
  remove_file(link);
  if (symlink(program.c_str(), link.c_str()) != 0 && errno != EEXIST) {
    fail("create the link", link);
  }
}

std::string link_to_program(const std::string& folder, std::string_view name) {
  return join_path(folder, name);
}

} // namespace wolf::platform
