#include "modules/dashboard/routes.hpp"

#include "contracts/audit.hpp"
#include "contracts/bugs.hpp"
#include "contracts/cerebrum.hpp"
#include "contracts/daemon.hpp"
#include "contracts/dashboard.hpp"
#include "contracts/designqc.hpp"
#include "contracts/host_commands.hpp"
#include "contracts/learn.hpp"
#include "contracts/ledger.hpp"
#include "contracts/lint.hpp"
#include "contracts/recall.hpp"
#include "contracts/skills.hpp"
#include "contracts/symbols.hpp"
#include "formats/names.hpp"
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
  return Json::object({{"root", calls.root},
                       {"name", platform::file_name_of(calls.root)},
                       {"version", call<host::Info>(calls.host).version}});
}

Json health(const Calls& calls) {
  Json health = Json::object({{"status", "ok"}});
  try {
    return health.set("daemon", calls.run<daemon::Control>().data);
  } catch (const Error&) {
    return health; // Its module is switched off, so nobody misses it.
  }
}

Json files(const Calls& calls) {
  Json texts = Json::object();
  using namespace knowledge;
  for (const std::string_view name : {guide_file, status_file, identity_file, cerebrum_file,
                                      memory_file, anatomy_file, activity_file}) {
    const auto note = call_in<Document>(calls.host, calls.root, {.name = std::string(name)});
    texts.set(name, to_wire(note.text));
  }
  return texts;
}

Json all_native_memory(const Calls& calls) {
  Json all = Json::array();
  for (Json each : known_projects(calls).items()) {
    if (!each["missing"].boolean()) {
      const auto health = call_in<recall::MemoryHealth>(calls.host, each["root"].string());
      all.push(each.set("memories", to_wire(health.memories)));
    }
  }
  return all;
}

template <class Service>
View view(std::string_view route, unsigned topics,
          std::initializer_list<Parameter<Service>> parameters = {}) {
  return {route, topics, Service::name, {parameters.begin(), parameters.end()}};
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
  return compose != nullptr ? compose(calls)
                            : call<host::Run>(calls.host, {.name = std::string(service),
                                                           .arguments = arguments,
                                                           .project = calls.root})
                                  .data;
}

const std::vector<View>& views() {
  static const std::vector<View> all = {
      {.route = "health", .compose = health},
      {.route = "project", .compose = project},
      {.route = "projects", .compose = known_projects},
      {.route = "aggregate", .topics = sessions, .compose = projects_with_reports},
      {.route = "files", .topics = notes, .compose = files},
      {.route = "native-memory/aggregate", .topics = sessions, .compose = all_native_memory},
      view<host::Status>("status", sessions | notes | file_index),
      view<host::ShowConfig>("config", notes),
      view<host::ListPlugins>("plugins", 0),
      view<ledger::Report>("report", sessions | notes, {"by", "since", "agent"}),
      view<audit::Audit>("audit", 0, {"since"}), // Too much work to do again at every step.
      view<Sessions>("sessions", sessions),
      view<Timeline>("timeline", sessions, {"agent", "session", "limit"}),
      view<recall::ListSessions>("conversations", sessions, {"limit"}),
      view<recall::ShowSession>("conversation", sessions, {"id"}),
      view<Tree>("tree", file_index, {"folder"}),
      view<symbols::Find>("find", file_index, {"query", "file", "limit"}),
      view<symbols::Callers>("callers", file_index, {"target", "limit"}),
      view<recall::Search>("recall", notes, {"query", "id", "limit"}),
      view<Document>("document", notes, {"name"}),
      view<cerebrum::Rules>("rules", notes),
      view<cerebrum::Firings>("rules/firings", sessions),
      view<lint::Maturity>("rules/maturity", notes),
      view<bugs::List>("bugs", notes),
      view<recall::MemoryHealth>("native-memory", sessions),
      view<recall::ReadMemory>("native-memory/file", sessions, {"agent", "name"}),
      view<daemon::Cron>("cron", notes),
      view<Proposals>("proposals", notes),
      view<learn::Review>("proposed-rules", 0),
      view<learn::Preferences>("preferences", 0),
      view<skills::Manage>("skills", 0),
      view<designqc::Report>("designqc-report", notes)};
  return all;
}

} // namespace wolf::dashboard
