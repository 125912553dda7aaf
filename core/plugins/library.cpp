#include "plugins/library.hpp"

#include "lib/platform/files.hpp"
#include "lib/text/format.hpp"

#include <boost/dll/shared_library.hpp>
#include <openwolf/boundary.hpp>

#include <list>

namespace wolf {
namespace {

constexpr const char* entry_symbol = "openwolf_plugin";

// Never unloaded: that costs time, and would run a plugin's code where no one watches it.
std::list<boost::dll::shared_library>& loaded_libraries() {
  static auto* const libraries = new std::list<boost::dll::shared_library>();
  return *libraries;
}

} // namespace

wolf_plugin load_library(const std::string& path) {
  if (!platform::is_file(path)) {
    throw Error(path + " is missing; install the plugin again");
  }
  try {
    loaded_libraries().emplace_back(path, boost::dll::load_mode::rtld_lazy |
                                              boost::dll::load_mode::rtld_local);
  } catch (const std::exception& error) {
    throw Error(text::format("cannot load {}: {}", path, error.what()));
  }
  const boost::dll::shared_library& library = loaded_libraries().back();
  if (!library.has(entry_symbol)) {
    throw Error(text::format("{} does not export {}", path, entry_symbol));
  }
  const auto& exported = library.get<const wolf_plugin>(entry_symbol);
  if (exported.abi_major != WOLF_ABI_MAJOR) {
    throw Error(text::format("{} is built for ABI {}, and this openwolf has ABI {}; rebuild it",
                             path, exported.abi_major, WOLF_ABI_MAJOR));
  }
  const wolf_plugin entry = abi::widened(exported);
  if (entry.create == nullptr || entry.destroy == nullptr || entry.get_extension == nullptr) {
    throw Error(text::format("{}: {} lacks create, destroy or get_extension", path, entry_symbol));
  }
  return entry;
}

} // namespace wolf
