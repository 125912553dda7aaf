#include "cli/plugin_check.hpp"

#include "cli/layout.hpp"
#include "setup/plugins/probe.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <array>

namespace wolf::cli {
namespace {

constexpr std::array<std::string_view, 3> verdict_names = {"ok", "warning", "failed"};

Finding try_start(Engine& engine, const Manifest& plugin) {
  engine.plugin(plugin);
  return {Verdict::ok, "starts with its default settings"};
}

void run_probes(const Engine& engine, const Manifest& plugin, std::vector<Finding>& findings) {
  const TestBed bed(plugin);
  // What follows would only repeat the fault of one of these.
  for (const Probe& probe : {library_probe(), Probe{"start", try_start}}) {
    if (findings.emplace_back(bed.run(probe)).verdict == Verdict::failed) {
      return;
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
      return;
    }
  }
}

Result report_of(const Routing& plugin, const std::vector<Finding>& findings) {
  Json checks = Json::array();
  std::vector<Row> rows;
  for (const Finding& finding : findings) {
    const std::string verdict(verdict_names.at(static_cast<size_t>(finding.verdict)));
    checks.push(Json::object({{"check", finding.check},
                              {"result", verdict},
                              {"detail", finding.detail},
                              {"milliseconds", finding.milliseconds}}));
    rows.push_back({verdict, finding.check,
                    finding.milliseconds > 0 ? text::format("{:.1f} ms", finding.milliseconds) : "",
                    finding.detail});
  }
  const auto failures = std::ranges::count(findings, Verdict::failed, &Finding::verdict);
  return {Json::object({{"name", plugin.name},
                        {"folder", plugin.folder},
                        {"ok", failures == 0},
                        {"checks", checks}}),
          text::format("{}{} {}", table(rows), plugin.name.empty() ? plugin.folder : plugin.name,
                       failures == 0 ? "passes" : "fails " + text::counted(failures, "check")),
          failures > 0};
}

} // namespace

Result check_plugin(Engine& engine, const Json& arguments) {
  std::optional<Manifest> plugin;
  try {
    plugin = find_built_plugin(arguments["folder"].string());
  } catch (const Error& error) {
    Routing unread;
    unread.folder = arguments["folder"].string();
    return report_of(unread, {{Verdict::failed, error.what(), "manifest"}});
  }
  std::vector<Finding> findings = {
      {Verdict::ok, text::format("{} {}", name_of(plugin->kind), plugin->name), "manifest"}};
  run_probes(engine, *plugin, findings);
  return report_of(*plugin, findings);
}

} // namespace wolf::cli
