#include "cli/status_outside.hpp"

#include "cli/host_services.hpp"
#include "contracts/learn.hpp"
#include "contracts/recall.hpp"
#include "contracts/skills.hpp"
#include "engine/host/version.hpp"
#include "engine/project/roaming.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::cli {

Result status_outside_project() {
  Engine engine(Purpose::command);
  engine.open(project_of_all_folders());
  offer_host_services(engine);

  Json data = Json::object({{"version", version()}, {"root", Json()}});
  Json problems = Json::array();
  std::string out = text::format("openwolf {}, outside a project\n\n", version());
  const auto add = [&](std::string_view key, std::string_view title, const auto& count) {
    try {
      data.set(key, static_cast<int64_t>(count()));
      out += text::format("{}: {}\n", title, text::grouped(data[key].integer()));
    } catch (const Error& error) {
      data.set(key, Json());
      problems.push(error.what());
      out += text::format("{}: not counted; {}\n", title, error.what());
    }
  };
  add("conversations", "Conversations kept by `openwolf run`", [&] {
    return engine.has_project()
               ? call<recall::ListSessions>(engine, {.limit = INT32_MAX}).sessions.size()
               : 0;
  });
  add("preferences", "Preferences learned",
      [&] { return call<learn::Preferences>(engine).preferences.size(); });
  add("skills", "Skills", [&] {
    return std::ranges::count(call<skills::Manage>(engine).skills, false,
                              &skills::Manage::Item::archived);
  });
  return {data.set("problems", problems),
          out + "\nTo make this folder a project, run `openwolf init`.\n"};
}

} // namespace wolf::cli
