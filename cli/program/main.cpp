// The program holds what a hook needs. The commands are in a library, which no hook pays for
// loading.
#include "cli/program/hook.hpp"
#include "cli/program/re2.hpp"
#include "cli/run_command.hpp"
#include "engine/json/json_api.hpp"
#include "engine/project/locations.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/libraries.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"

int main(int argc, char** argv) {
  using namespace wolf;
  if (const std::vector<std::string> arguments(argv + 1, argv + argc);
      cli::is_hook_call(arguments)) {
    start_json();
    start_regexes(cli::re2_regexes);
    return cli::run_hook(arguments, argv);
  }
  void* entry = nullptr;
  try {
    entry = platform::load_symbol(
        installed_path("lib/openwolf/commands") + platform::library_suffix, "openwolf_run_command");
  } catch (const Error& error) {
    platform::write_all(platform::standard_error,
                        text::format("openwolf: {}; install openwolf again\n", error.what()));
    return 1;
  }
  return reinterpret_cast<decltype(&openwolf_run_command)>(entry)(argc, argv, &cli::re2_regexes);
}
