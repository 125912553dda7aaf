#include "setup/plugins/conformance.hpp"

#include "util/text/format.hpp"

namespace wolf {
namespace {

Finding try_start(Engine& engine, const Manifest& plugin) {
  engine.plugin(plugin);
  return {Verdict::ok, "starts with its default settings"};
}

} // namespace

std::vector<Finding> run_probes(const Engine& engine, const Manifest& plugin) {
  std::vector<Finding> findings = {
      {Verdict::ok, text::format("{} {}", name_of(plugin.kind), plugin.name), "manifest"}};
  const TestBed bed(plugin);
  // What follows would only repeat the fault of one of these.
  for (const Probe& probe : {library_probe(), Probe{"start", try_start}}) {
    if (findings.emplace_back(bed.run(probe)).verdict == Verdict::failed) {
      return findings;
    }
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
