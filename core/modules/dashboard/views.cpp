#include "modules/dashboard/views.hpp"

#include "modules/dashboard/changes.hpp"
#include "modules/dashboard/projects.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <charconv>

namespace wolf::dashboard {
namespace {

int64_t count_in(const std::string& digits) {
  int64_t count = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, count).ptr != end || count < 1) {
    throw Error(text::format("limit must be a whole number from 1, not '{}'", digits));
  }
  return count;
}

Json project(const Calls& calls) {
  return Json::object({{"root", calls.root()},
                       {"name", platform::file_name_of(calls.root())},
                       {"version", calls.host().invoke("host.info")["version"]}});
}

Json projects(const Calls& calls) { return known_projects(calls.host()); }

Json aggregate(const Calls& calls) { return projects_with_reports(calls.host()); }

Json health(const Calls& calls) {
  Json health = Json::object({{"status", "ok"}});
  try {
    return health.set("daemon", calls.data("daemon"));
  } catch (const Error&) {
    return health; // Its module is switched off, so nobody misses it.
  }
}

Json files(const Calls& calls) {
  Json texts = Json::object();
  for (const char* name : {"OPENWOLF.md", "STATUS.md", "identity.md", "cerebrum.md", "memory.md",
                           "anatomy.md", "activity.log"}) {
    texts.set(name, calls.data("dashboard.document", Json::object({{"name", name}}))["text"]);
  }
  return texts;
}

Json all_native_memory(const Calls& calls) {
  Json all = Json::array();
  for (Json each : known_projects(calls.host()).items()) {
    if (!each["missing"].boolean()) {
      const Calls there(calls.host(), each["root"].string());
      all.push(each.set("memories", there.data("memory.health")["memories"]));
    }
  }
  return all;
}

} // namespace

Json View::arguments_from(const std::map<std::string, std::string>& query) const {
  Json arguments = Json::object();
  for (const std::string_view name : parameters) {
    if (const auto given = query.find(std::string(name)); given != query.end()) {
      arguments.set(name, name == "limit" ? Json(count_in(given->second)) : Json(given->second));
    }
  }
  return arguments;
}

Json View::data(const Calls& calls, const Json& arguments) const {
  return compose != nullptr ? compose(calls) : calls.data(call, arguments);
}

const std::vector<View>& views() {
  static const std::vector<View> all = {
      {.route = "health", .compose = health},
      {.route = "project", .compose = project},
      {.route = "projects", .compose = projects},
      {.route = "aggregate", .topics = sessions, .compose = aggregate},
      {.route = "files", .topics = notes, .compose = files},
      {.route = "native-memory/aggregate", .topics = sessions, .compose = all_native_memory},
      {"status", sessions | notes | file_index, "status"},
      {"config", notes, "config show"},
      {"plugins", 0, "plugins list"},
      {"report", sessions | notes, "report", {"by", "since", "agent"}},
      {"sessions", sessions, "dashboard.sessions"},
      {"timeline", sessions, "dashboard.timeline", {"agent", "session", "limit"}},
      {"conversations", sessions, "sessions list", {"limit"}},
      {"conversation", sessions, "sessions show", {"id"}},
      {"tree", file_index, "dashboard.tree", {"folder"}},
      {"find", file_index, "find", {"query", "file", "limit"}},
      {"recall", notes, "recall", {"query", "id", "limit"}},
      {"document", notes, "dashboard.document", {"name"}},
      {"rules", notes, "rules"},
      {"rules/firings", sessions, "rules.firings"},
      {"rules/maturity", notes, "lint.maturity"},
      {"bugs", notes, "bugs.list"},
      {"native-memory", sessions, "memory.health"},
      {"native-memory/file", sessions, "memory.read", {"agent", "name"}},
      {"cron", notes, "cron"},
      {"proposals", notes, "dashboard.proposals"},
      {"proposed-rules", 0, "learn review"},
      {"preferences", 0, "memory"},
      {"skills", 0, "skills"},
      {"designqc-report", notes, "designqc.report"}};
  return all;
}

} // namespace wolf::dashboard
