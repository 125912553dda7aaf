#include "engine/project/locations.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

namespace wolf {

const std::string& executable_path() {
  static const std::string path = boost::dll::program_location().string();
  return path;
}

std::string installed_path(std::string_view relative) {
  return platform::join_path(platform::parent_of(platform::parent_of(executable_path())), relative);
}

std::string user_path(std::string_view relative) {
  const std::string home = platform::environment("HOME");
  return home.starts_with('/') ? platform::join_path(home + "/.openwolf", relative) : "";
}

} // namespace wolf
