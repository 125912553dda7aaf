#include "support/captured.hpp"

#include "engine/session/session_log.hpp"
#include "support/locations.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {

Captured::Captured(const Project& project, std::string agent)
    : project_(project), agent_(std::move(agent)) {}

std::vector<std::string> Captured::names() const {
  std::vector<std::string> names;
  for (const auto& entry : platform::list_folder(source_path("tests/payloads/" + agent_))) {
    if (entry.name.ends_with(".json")) {
      names.push_back(entry.name.substr(0, entry.name.rfind('.')));
    }
  }
  return names;
}

Json Captured::payload(const std::string& name) const {
  const std::string text =
      project_.read(source_path("tests/payloads/" + agent_ + "/" + name + ".json"));
  return Json::parse(text::replace_all(text, "\"/project", "\"" + project_.root()))
      .set("session_id", "captured")
      .set("transcript_path", transcript());
}

Json Captured::send(const Json& payload) const {
  const Run run = project_.run({"hook", agent_}, payload.dump());
  if (run.exit_code != 0 || !run.err.empty()) {
    throw Error("the hook failed: " + run.err);
  }
  return run.out.empty() ? Json() : run.json();
}

std::string Captured::new_events() {
  SessionLog log(project_.path(".git/openwolf/top/sessions"), agent_, "captured",
                 SessionLog::Mode::memory_only);
  const std::vector<Record> records = log.find({.topic = "event"}, "");
  std::vector<std::string> events;
  for (; seen_ < records.size(); ++seen_) {
    const Record& record = records[seen_];
    events.push_back(record.key + (record.data.has("source") ? ":" : "") +
                     record.data["source"].string() +
                     (record.data["failed"].boolean() ? ":failed" : "") +
                     (record.actor.empty() ? "" : "@subagent"));
  }
  return text::join(events, " ");
}

} // namespace wolf::test
