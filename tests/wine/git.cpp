// A git.exe for Wine, which runs the Linux system's git.
#include "support/windows/unix.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"

using namespace wolf;

int main(int argc, char** argv) {
  std::vector<std::string> command(argv, argv + argc);
  command.front() = "git";
  test::Environment variables = {
      {"PATH", "/usr/bin:/bin"}, {"HOME", platform::home_folder()}, {"GIT_CONFIG_NOSYSTEM", "1"}};
  for (const std::string& entry : platform::environment_entries()) {
    if (entry.starts_with("GIT")) {
      variables[entry.substr(0, entry.find('='))] = entry.substr(entry.find('=') + 1);
    }
  }
  const test::Run run = test::run_on_unix(command, platform::current_folder(), variables,
                                          platform::read_all(platform::standard_input, SIZE_MAX));
  platform::write_all(platform::standard_output, run.out);
  platform::write_all(platform::standard_error, run.err);
  return run.exit_code;
}
