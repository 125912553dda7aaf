#include "support/windows/unix.hpp"

#include "support/locations.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/libraries.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/trees.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <array>

namespace wolf::test {
namespace {

std::string for_unix(const std::string& word) {
  const std::string bridged =
      text::replace_all(word, openwolf_path(), build_path("tests/wine/unix/openwolf"));
  return shell::quoted(text::replace_all(bridged, "Z:/", "/"));
}

} // namespace

Run run_on_unix(const std::vector<std::string>& command, const std::string& folder,
                const Environment& environment, const std::string& input) {
  static const auto spawn = reinterpret_cast<int (*)(const char* const*, int)>(
      platform::load_symbol("ntdll.dll", "__wine_unix_spawnvp"));
  const std::string streams = platform::make_unique_folder("Z:/tmp/openwolf-streams-");
  std::string line = text::format("cd {} && env -i WINEPREFIX=\"$WINEPREFIX\"", for_unix(folder));
  for (const auto& [name, value] : environment) {
    line += " " + for_unix(name + "=" + value +
                           (name == "PATH" ? ":" + build_path("tests/wine/unix") : ""));
  }
  for (const std::string& word : command) {
    line += " " + for_unix(word);
  }
  line += text::format(" <{0}/in >{0}/out 2>{0}/err", for_unix(streams));
  platform::write_file(streams + "/in", input, platform::Durability::cached);
  const std::array<const char*, 4> words{"/bin/sh", "-c", line.c_str(), nullptr};
  const int exit_code = spawn(words.data(), 1);
  Run run{exit_code, platform::read_file(streams + "/out").value_or(""),
          platform::read_file(streams + "/err").value_or("")};
  platform::remove_tree(streams);
  return run;
}

} // namespace wolf::test
