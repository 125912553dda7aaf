// Runs a plugin's code in a child process, where its faults can be watched.
#pragma once

#include "engine/host/engine.hpp"
#include "setup/plugins/folder.hpp"

#include <functional>
#include <string>
#include <vector>

namespace wolf {

enum class Verdict : uint8_t { ok, warning, failed };

struct Finding {
  Verdict verdict = Verdict::ok;
  std::string detail{};
  std::string check{};
  double milliseconds = 0; // Loading the plugin included, as in a hook.
  bool hung = false;
};

// The default of hooks.deadline_ms.
inline constexpr int64_t hook_deadline_ms = 2000;

struct Probe {
  std::string name;
  // Runs in the child, with the scratch project open. To fail, it may also throw.
  std::function<Finding(Engine&, const Manifest&)> run;
  int64_t deadline_ms = hook_deadline_ms;
  Verdict if_late = Verdict::failed;
};

// The one file of the scratch project.
inline constexpr std::string_view sample_path = "src/sample.js";
inline constexpr std::string_view sample_text = "// A sample.\nexport const answer = 42;\n";

// A scratch project and HOME, with one plugin beside the bundled ones. It is no sandbox.
class TestBed {
public:
  explicit TestBed(const Manifest& plugin);

  Finding run(const Probe& probe) const;

private:
  const Manifest& plugin_;
  TemporaryFolder scratch_;
  std::string root_;
};

// A test bed starts this program again, as `openwolf --probe FOLDER NAME`, which then calls this.
inline constexpr std::string_view probe_flag = "--probe";
[[noreturn]] void run_probe_here(const std::string& folder, const std::string& name);

Probe fixed_probe(const std::string& name, const Finding& finding);
// The library loads, exports the entry point for this ABI, and has the table of its kind. For a
// script, its program can be found.
Probe code_probe(const Manifest& plugin);
std::vector<Probe> module_probes(const Manifest& module);
std::vector<Probe> adapter_probes(const Manifest& adapter);

// All of `plugins check`. It stops at a fault that the later probes would only repeat.
std::vector<Finding> run_probes(const Engine& engine, const Manifest& plugin);

} // namespace wolf
