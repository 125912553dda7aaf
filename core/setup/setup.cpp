#include "setup/setup.hpp"

#include "contracts/open.hpp"
#include "engine/host/version.hpp"
#include "engine/project/registry.hpp"
#include "setup/wolf_folder.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf {

void create_wolf_folder(Engine& engine, Project project, Setup& setup) {
  platform::make_folders(project.wolf_path());
  engine.open(std::move(project));
  setup.created = create_host_files(engine);
}

void start_project(Engine& engine, bool in_hook, Setup& setup) {
  Json failures;
  for (const auto& [plugin, reply] :
       call_all<open::Init>(engine, {.in_hook = in_hook}, &failures)) {
    std::ranges::copy(reply.created, std::back_inserter(setup.created));
    if (!reply.summary.empty()) {
      setup.summaries.push_back(engine.redact(reply.summary));
    }
  }
  for (const auto& [module, message] : failures.members()) {
    setup.problems.push_back(text::format("{}: {}", module, message.view()));
  }
  try {
    register_project(engine.project(), version());
  } catch (const Error& error) {
    setup.problems.emplace_back(error.what());
  }
}

void set_up_on_first_use(Engine& engine, const Project& project) {
  Setup setup;
  create_hidden_folder(project);
  create_wolf_folder(engine, project, setup);
  start_project(engine, true, setup);
  for (const std::string& problem : setup.problems) {
    engine.report("hook", FaultKind::error, problem);
  }
}

} // namespace wolf
