#include "setup/plugins/probe.hpp"

#include "engine/plugins/library.hpp"
#include "engine/project/locations.hpp"
#include "engine/scripts/surroundings.hpp"
#include "engine/supervision/streams.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/dialogue.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf {
namespace {

constexpr size_t report_limit = 1U << 20U;

Finding finding_of(const platform::Ending& ending, const std::string& report) {
  if (!ending.signal.empty()) {
    return {Verdict::failed, text::format("crashed ({})", ending.signal)};
  }
  if (report.empty()) {
    return {Verdict::failed, text::format("ended the process with code {}", ending.exit_code)};
  }
  const Json told = Json::parse(report);
  return {.verdict = static_cast<Verdict>(told["verdict"].integer()),
          .detail = told["detail"].string(),
          .milliseconds = told["milliseconds"].number()};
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
    if (!platform::is_absolute(word) && text::contains("/" + inside, "/.") &&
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

std::vector<Probe> all_probes(const Manifest& plugin) {
  std::vector<Probe> probes =
      plugin.kind == PluginKind::module ? module_probes(plugin) : adapter_probes(plugin);
  if (!plugin.is_script()) {
    probes.insert(probes.begin(), {"start", try_start});
  }
  probes.insert(probes.begin(), code_probe(plugin));
  return probes;
}

Finding run_named(const std::string& folder, const std::string& name) {
  const Manifest plugin = read_manifest(folder);
  const std::vector<Probe> probes = all_probes(plugin);
  const auto probe = std::ranges::find(probes, name, &Probe::name);
  if (probe == probes.end()) {
    throw Error(folder + " has changed during the check");
  }
  Engine engine(Purpose::hook, {plugin.folder, installed_path("lib/openwolf")});
  engine.open(Project(platform::current_folder()));
  const int64_t started = platform::monotonic_ns();
  Finding finding = probe->run(engine, engine.catalog().get(plugin.kind, plugin.name));
  const int64_t microseconds = (platform::monotonic_ns() - started) / 1000;
  finding.milliseconds = static_cast<double>(microseconds) / 1000;
  return finding;
}

} // namespace

TestBed::TestBed(const Manifest& plugin)
    : plugin_(plugin), scratch_(platform::real_path(platform::temporary_folder()), "openwolf"),
      root_(scratch_.path() + "/project") {
  platform::make_folders(scratch_.path() + "/home");
  platform::make_folders(Project(root_).wolf_path());
  platform::write_file(platform::join_path(root_, sample_path), sample_text,
                       platform::Durability::cached);
}

Finding TestBed::run(const Probe& probe) const {
  const std::string home = scratch_.path() + "/home";
  // A script's interpreter is wherever the user has it.
  const std::string path = plugin_.is_script() ? script::trusted_path("") : platform::system_path();
  platform::Dialogue child(
      {{executable_path(), std::string(probe_flag), plugin_.folder, probe.name},
       {{"HOME", home}, {"USERPROFILE", home}, {"PATH", path}},
       root_});
  child.close_input();
  const int64_t give_up_ns = platform::monotonic_ns() + probe.deadline_ms * 1'000'000;
  std::string report;
  while (const std::optional<platform::Dialogue::Printed> printed = child.listen()) {
    report += printed->output;
    if (platform::monotonic_ns() > give_up_ns) {
      return {.verdict = probe.if_late,
              .detail = text::format("hung: no answer within {} ms", probe.deadline_ms),
              .check = probe.name,
              .milliseconds = static_cast<double>(probe.deadline_ms),
              .hung = true};
    }
  }
  Finding finding = finding_of(child.ending(), report);
  finding.check = probe.name;
  return finding;
}

void run_probe_here(const std::string& folder, const std::string& name) {
  platform::forbid_core_files();
  streams::claim(true);
  Finding finding;
  try {
    finding = run_named(folder, name);
  } catch (const std::exception& error) {
    finding = {Verdict::failed, error.what()};
  } catch (...) {
    finding = {Verdict::failed, "let an exception cross the C ABI"};
  }
  streams::take_stray_output(); // The engine may have taken it already.
  if (platform::position_in(platform::standard_output) > 0 && finding.verdict != Verdict::failed) {
    platform::seek_to(platform::standard_output, 0);
    finding.verdict = Verdict::failed;
    finding.detail =
        "printed to standard output, which the agent never sees: " +
        text::shortened(text::one_line(platform::read_all(platform::standard_output, report_limit)),
                        60);
  }
  const Json told = Json::object({{"verdict", static_cast<int>(finding.verdict)},
                                  {"detail", text::shortened(text::one_line(finding.detail), 1000)},
                                  {"milliseconds", finding.milliseconds}});
  streams::print(told.dump());
  platform::exit_at_once(0);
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
