#include "util/platform/launch.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/filled_file.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/self.hpp"
#include "util/platform/windows/native.hpp"
#include "util/platform/windows/processes.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::platform {
namespace {

struct Printed {
  std::optional<Ending> ending; // None if it could not start, or had to be killed.
  std::string output;
};

Printed run_reading(const Launch& launch, std::string_view input, int64_t timeout_ms) {
  const Descriptor in = unnamed_file();
  const Descriptor out = unnamed_file();
  const Descriptor nothing = null_device();
  if (!out || !write_all(in.number(), input)) {
    return {};
  }
  seek_to(in.number(), 0);
  try {
    const Started program =
        start(launch, {in.number(), out.number(), nothing.number()}, Bond::shares_console);
    std::optional<Ending> ending = program.wait(timeout_ms);
    if (!ending) {
      program.kill();
    }
    return {std::move(ending), content_of(out)};
  } catch (const Error&) {
    return {};
  }
}

} // namespace

Descriptor open_output(const std::string& log) {
  make_folders(std::string(parent_of(log)));
  Descriptor file = open_log(log);
  if (!file) {
    fail("write", log);
  }
  return file;
}

std::optional<std::string> output_for(const Launch& launch, std::string_view input) {
  Printed printed = run_reading(launch, input, -1);
  return printed.ending && printed.ending->exit_code == 0 ? std::optional(std::move(printed.output))
                                                          : std::nullopt;
}

std::string output_until(const Launch& launch, int64_t deadline_ns) {
  return run_reading(launch, "", std::max<int64_t>(deadline_ns - monotonic_ns(), 0) / 1'000'000)
      .output;
}

void start_detached(const Launch& launch, const std::string& log) {
  const Descriptor nothing = null_device();
  const Descriptor file = open_output(log);
  start(launch, {nothing.number(), file.number(), file.number()}, Bond::outlives_us);
}

void start_detached(const Launch& launch, std::string_view input, const Descriptor& output) {
  const Descriptor nothing = null_device();
  const Descriptor file = file_with(input);
  start(launch, {file.number(), output.number(), nothing.number()}, Bond::outlives_us_once_started);
}

int run_in_foreground(const Launch& launch) {
  // The console sends Ctrl-C to the program too.
  SetConsoleCtrlHandler([](DWORD) -> BOOL { return TRUE; }, TRUE);
  return start(launch, {standard_input, standard_output, standard_error}, Bond::shares_console)
      .wait(-1)
      .value_or(Ending{1})
      .exit_code;
}

void exit_like(int wait_status) { exit_at_once(wait_status); }

} // namespace wolf::platform
