// Runs openwolf.exe for a Linux program, with the home folder and variables that the test chose.
#include "support/locations.hpp"
#include "support/process.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/word_list.hpp"

using namespace wolf;

int main(int argc, char** argv) {
  std::vector<std::string> command(argv, argv + argc);
  command.front() = test::openwolf_path();
  test::Environment variables = {{"PATH", "/usr/bin:/bin"},
                                 {"HOME", "Z:" + platform::environment("TEST_HOME")}};
  for (const std::string& entry : platform::environment_entries()) {
    if (text::starts_with_any(entry, "GIT|OPENWOLF_|CODEX_")) {
      variables[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
    }
  }
  const test::Run run = test::Process(command, platform::current_folder(), variables,
                                      platform::read_all(platform::standard_input, SIZE_MAX))
                            .wait();
  platform::write_all(platform::standard_output, run.out);
  platform::write_all(platform::standard_error, run.err);
  return run.exit_code;
}
