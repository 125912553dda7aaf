#include "engine/project/locations.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"

#include <boost/dll/runtime_symbol_info.hpp>

namespace wolf {

const std::string& executable_path() {
  static const std::string path = [] {
    const std::u8string location = boost::dll::program_location().u8string();
    return platform::real_path(std::string(location.begin(), location.end()));
  }();
  return path;
}

std::string installed_path(std::string_view relative) {
  return platform::join_path(platform::parent_of(platform::parent_of(executable_path())), relative);
}

std::string user_path(std::string_view relative) {
  const std::string home = platform::home_as_set();
  return platform::is_absolute(home) ? platform::join_path(home + "/.openwolf", relative) : "";
}

} // namespace wolf
