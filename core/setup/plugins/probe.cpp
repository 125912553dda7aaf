#include "setup/plugins/probe.hpp"

#include "engine/plugins/library.hpp"
#include "engine/project/locations.hpp"
#include "engine/scripts/surroundings.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/platform/forks.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <cstdio>
#include <filesystem>

namespace wolf {
namespace {

constexpr size_t report_limit = 1U << 20U;

std::string start_of(const platform::Descriptor& file) {
  platform::seek_to(file.number(), 0);
  return platform::read_all(file.number(), report_limit);
}

Finding finding_of(const platform::Ending& ending, const std::string& report,
                   const std::string& output) {
  if (!ending.signal.empty()) {
    return {Verdict::failed, text::format("crashed ({})", ending.signal)};
  }
  if (report.empty()) {
    return {Verdict::failed, text::format("ended the process with code {}", ending.exit_code)};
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

void isolate(const Manifest& plugin, const std::string& home, const std::string& root, int output) {
  // A script's interpreter is wherever the user has it.
  const std::string path = plugin.is_script() ? script::trusted_path("") : "/usr/bin:/bin";
  platform::clear_environment();
  platform::set_environment("HOME", home);
  platform::set_environment("PATH", path);
  platform::forbid_core_files();
  const platform::Descriptor nowhere = platform::null_device();
  if (!platform::enter_folder(root) ||
      !platform::redirect(platform::standard_input, nowhere.number()) ||
      !platform::redirect(platform::standard_output, output) ||
      !platform::redirect(platform::standard_error, nowhere.number())) {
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

Finding check_program(Engine& /*engine*/, const Manifest& plugin) {
  for (const std::string& word : plugin.table()["command"].strings()) {
    const std::string inside = platform::normal_path(word);
    if (!word.starts_with('/') && text::contains("/" + inside, "/.") &&
        platform::is_file(platform::join_path(plugin.folder, word))) {
      throw Error(text::format("{}/plugin.toml: {} is hidden or lies outside that folder, and so "
                               "would not be installed; move it, or give its absolute path",
                               plugin.folder, word));
    }
  }
  return {Verdict::ok, text::join(script::command_of(plugin, platform::environment("PATH")), " ")};
}

Finding try_start(Engine& engine, const Manifest& plugin) {
  engine.plugin(plugin);
  return {Verdict::ok, "starts with its default settings"};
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
  const platform::Descriptor report = platform::unnamed_file();
  const platform::Descriptor output = platform::unnamed_file();
  if (!report || !output) {
    platform::fail("start a process to try", plugin_.name);
  }
  const int child =
      platform::start_fork([&] { run_as_child(probe, report.number(), output.number()); });
  const std::optional<platform::Ending> ending = platform::wait_for_fork(child, probe.deadline_ms);
  Finding finding =
      ending ? finding_of(*ending, start_of(report), start_of(output))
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
    isolate(plugin_, scratch_.path() + "/home", root_, output);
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
}

Probe fixed_probe(const std::string& name, const Finding& finding) {
  return {name, [finding](Engine& /*engine*/, const Manifest& /*plugin*/) { return finding; }};
}

Probe code_probe(const Manifest& plugin) {
  return plugin.is_script() ? Probe{"program", check_program} : Probe{"library", check_library};
}

std::vector<Finding> run_probes(const Engine& engine, const Manifest& plugin) {
  std::vector<Finding> findings = {
      {Verdict::ok, text::format("{} {}", name_of(plugin.kind), plugin.name), "manifest"}};
  const TestBed bed(plugin);
  // What follows would only repeat the fault of one of these.
  const auto fails = [&](const Probe& probe) {
    return findings.emplace_back(bed.run(probe)).verdict == Verdict::failed;
  };
  if (fails(code_probe(plugin)) || (!plugin.is_script() && fails({"start", try_start}))) {
    return findings;
  }
  for (const Probe& probe :
       plugin.kind == PluginKind::module ? module_probes(plugin) : adapter_probes(plugin)) {
    if (engine.show_progress) {
      engine.show_progress("Checking " + probe.name);
    }
    Finding& finding = findings.emplace_back(bed.run(probe));
    if (finding.hung && finding.verdict == Verdict::failed) {
      finding.detail += "; the remaining checks were not run";
      return findings;
    }
  }
  return findings;
}

} // namespace wolf
