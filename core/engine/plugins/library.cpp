#include "engine/plugins/library.hpp"

#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <boost/dll/shared_library.hpp>
#include <openwolf/boundary.hpp>

#include <filesystem>
#include <map>

namespace wolf {
namespace {

constexpr const char* entry_symbol = "openwolf_plugin";

// Never unloaded: that costs time, and would run a plugin's code where no one watches it.
const boost::dll::shared_library& library_at(const std::string& path) {
  static auto* const libraries = new std::map<std::string, boost::dll::shared_library>();
  try {
    return libraries
        ->try_emplace(
            path, std::filesystem::path(std::u8string(path.begin(), path.end())).make_preferred(),
            boost::dll::load_mode::rtld_lazy | boost::dll::load_mode::rtld_local)
        .first->second;
  } catch (const std::exception& error) {
    throw Error(platform::is_file(path) ? text::format("cannot load {}: {}", path, error.what())
                                        : path + " is missing; install the plugin again");
  }
}

} // namespace

wolf_plugin load_library(const std::string& path) {
  const boost::dll::shared_library& library = library_at(path);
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
