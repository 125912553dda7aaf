#include "cli/plugin_probe.hpp"

#include "lib/platform/clock.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "lib/text/utf8.hpp"
#include "plugins/library.hpp"
#include "project/locations.hpp"
#include "supervision/streams.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern "C" char** environ; // NOLINT(readability-redundant-declaration): only glibc declares it

namespace wolf::cli {
namespace {

constexpr size_t report_limit = 1U << 20U;

std::string content_of(const platform::Descriptor& file) {
  lseek(file.number(), 0, SEEK_SET);
  return platform::read_all(file.number(), report_limit);
}

// None if the child had to be ended.
std::optional<int> wait_for(pid_t child, int64_t deadline_ms) {
  const int64_t give_up = platform::monotonic_ns() + deadline_ms * 1'000'000;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (platform::monotonic_ns() > give_up) {
      kill(child, SIGKILL);
      waitpid(child, &status, 0);
      return std::nullopt;
    }
    platform::sleep_ms(1);
  }
  return status;
}

Finding finding_of(int status, const std::string& report, const std::string& output) {
  if (WIFSIGNALED(status)) {
    return {Verdict::failed,
            text::format("crashed ({})", text::lower(strsignal(WTERMSIG(status))))};
  }
  if (report.empty()) {
    return {Verdict::failed, text::format("ended the process with code {}", WEXITSTATUS(status))};
  }
  const Json told = Json::parse(report);
  Finding finding{.verdict = static_cast<Verdict>(told["verdict"].integer()),
                  .detail = told["detail"].string(),
                  .milliseconds = told["milliseconds"].number()};
  if (!output.empty() && finding.verdict != Verdict::failed) {
    finding.verdict = Verdict::failed;
    finding.detail = "printed to standard output, which the agent never sees: " +
                     text::shortened(text::one_line(output), 60);
  }
  return finding;
}

void isolate(const std::string& home, const std::string& root, int output) {
  static std::array<char*, 1> no_variables{};
  environ = no_variables.data();
  setenv("HOME", home.c_str(), 1);
  setenv("PATH", "/usr/bin:/bin", 1);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  const platform::Descriptor nowhere(open("/dev/null", O_RDWR));
  if (chdir(root.c_str()) != 0 || dup2(nowhere.number(), STDIN_FILENO) < 0 ||
      dup2(output, STDOUT_FILENO) < 0 || dup2(nowhere.number(), STDERR_FILENO) < 0) {
    platform::fail("enter", root);
  }
}

Finding check_library(Engine& /*engine*/, const Manifest& plugin) {
  const std::string_view id = plugin.kind == PluginKind::module ? WOLF_MODULE_ID : WOLF_ADAPTER_ID;
  if (load_library(plugin.library()).get_extension(abi::str(id)) == nullptr) {
    throw Error(
        text::format("{} does not offer {}; correct `kind` in plugin.toml", plugin.library(), id));
  }
  return {Verdict::ok, text::format("exports openwolf_plugin, ABI {}, {}", WOLF_ABI_MAJOR, id)};
}

} // namespace

TestBed::TestBed(const Manifest& plugin)
    : plugin_(plugin),
      scratch_(platform::real_path(std::filesystem::temp_directory_path().string()), "openwolf"),
      root_(scratch_.path() + "/project") {
  platform::make_folders(scratch_.path() + "/home");
  platform::make_folders(Project(root_).wolf_path());
  platform::write_file(platform::join_path(root_, sample_path), sample_text,
                       platform::Durability::cached);
}

Finding TestBed::run(const Probe& probe) const {
  const platform::Descriptor report(streams::unnamed_file());
  const platform::Descriptor output(streams::unnamed_file());
  const pid_t child = report && output ? fork() : -1;
  if (child < 0) {
    platform::fail("start a process to try", plugin_.library());
  }
  if (child == 0) {
    run_as_child(probe, report.number(), output.number());
  }
  const std::optional<int> status = wait_for(child, probe.deadline_ms);
  Finding finding =
      status ? finding_of(*status, content_of(report), content_of(output))
             : Finding{.verdict = probe.if_late,
                       .detail = text::format("hung: no answer within {} ms", probe.deadline_ms),
                       .milliseconds = static_cast<double>(probe.deadline_ms),
                       .hung = true};
  finding.check = probe.name;
  return finding;
}

void TestBed::run_as_child(const Probe& probe, int report, int output) const {
  Finding finding;
  try {
    isolate(scratch_.path() + "/home", root_, output);
    Engine engine(Purpose::hook, {plugin_.folder, installed_path("lib/openwolf")});
    engine.open(Project(root_));
    const int64_t started = platform::monotonic_ns();
    finding = probe.run(engine, engine.catalog().get(plugin_.kind, plugin_.name));
    const int64_t microseconds = (platform::monotonic_ns() - started) / 1000;
    finding.milliseconds = static_cast<double>(microseconds) / 1000;
  } catch (const std::exception& error) {
    finding = {Verdict::failed, error.what()};
  } catch (...) {
    finding = {Verdict::failed, "let an exception cross the C ABI"};
  }
  (void)std::fflush(stdout);
  const Json told = Json::object({{"verdict", static_cast<int>(finding.verdict)},
                                  {"detail", text::shortened(text::one_line(finding.detail), 1000)},
                                  {"milliseconds", finding.milliseconds}});
  platform::write_all(report, told.dump());
  _exit(0);
}

Probe library_probe() { return {"library", check_library}; }

} // namespace wolf::cli
