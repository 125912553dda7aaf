#include "support/process.hpp"

#include "support/locations.hpp"
#include "support/windows/unix.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/windows/processes.hpp"

namespace wolf::test {

struct Process::Running {
  platform::Descriptor out = platform::unnamed_file();
  platform::Descriptor err = platform::unnamed_file();
  platform::Started program;
  Run on_unix;
};

Process::Process(const std::vector<std::string>& command, const std::string& folder,
                 const Environment& environment, const std::string& input,
                 const std::string& output_file)
    : running_(std::make_shared<Running>()) {
  if (!output_file.empty()) {
    running_->out = platform::open_log(output_file);
  }
  Environment variables = environment;
  if (command.front().starts_with('/')) {
    running_->on_unix = run_on_unix(command, folder, variables, input);
    return;
  }
  // The folder of git.exe takes the place of the system's programs. Wine has no junctions, so hooks
  // need openwolf on PATH.
  const size_t system = variables["PATH"].find("/usr/bin:/bin");
  if (system != std::string::npos) {
    variables["PATH"].replace(system == 0 ? 0 : system - 1, std::string::npos,
                              (system == 0 ? "" : ";") + build_path("tests/wine") + ";" +
                                  build_path("bin"));
  }
  variables["USERPROFILE"] = variables["HOME"];
  const platform::Descriptor in = platform::unnamed_file();
  platform::write_all(in.number(), input);
  platform::seek_to(in.number(), 0);
  running_->program = platform::start({command, variables, folder},
                                      {in.number(), running_->out.number(), running_->err.number()},
                                      platform::Bond::shares_console, false);
}

void Process::kill() const { running_->program.kill(); }

Run Process::wait() {
  if (!running_->program.process) {
    return running_->on_unix;
  }
  const int exit_code = running_->program.wait(-1).value().exit_code;
  return {exit_code, platform::content_of(running_->out), platform::content_of(running_->err)};
}

} // namespace wolf::test
