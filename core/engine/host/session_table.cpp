#include "contracts/host_topics.hpp"
#include "engine/host/tables.hpp"

namespace wolf {
namespace {

bool append_as(const wolf_host* host, wolf_str topic, wolf_str key, const wolf_json* data,
               uint32_t kind) {
  return serve(host, [&](Plugin& plugin) {
    Engine& engine = plugin.engine();
    // What needs no filtering does not pay for loading the filter.
    const Json given = Json::borrow(data);
    engine.session().append(
        plugin.manifest().name + "." + std::string(abi::view(topic)), engine.actor, abi::view(key),
        kind == WOLF_TEXT_FILTERED ? given
                                   : engine.redact_strings(given, static_cast<TextKind>(kind)));
  });
}

bool append(const wolf_host* host, wolf_str topic, wolf_str key, const wolf_json* data) {
  return append_as(host, topic, key, data, WOLF_TEXT_PROSE);
}

std::vector<Record> records_of(Engine& engine, std::string_view topic, const wolf_query& request) {
  const Query query{.topic = topic,
                    .key = abi::view(request.key),
                    .scope = static_cast<Scope>(request.scope),
                    .after = request.after};
  if (request.agent.size == 0) {
    return engine.session().find(query, engine.actor, request.last_only);
  }
  return SessionLog(engine.project().private_path("sessions"), abi::view(request.agent),
                    abi::view(request.session), SessionLog::Mode::memory_only)
      .find(query, "", request.last_only);
}

// A plugin's own topic comes before another plugin's of the same full name.
std::vector<Record> records_for(Plugin& plugin, const wolf_query& request) {
  const std::string_view topic = abi::view(request.topic);
  const std::string own = plugin.manifest().name + ".";
  if (!topic.empty() && topic != host::EventRecord::topic && topic != host::DeliveryRecord::topic &&
      !topic.starts_with(own)) {
    std::vector<Record> records = records_of(plugin.engine(), own + std::string(topic), request);
    if (!records.empty() || topic.find('.') == topic.npos) {
      return records;
    }
  }
  return records_of(plugin.engine(), topic, request);
}

bool find_records(const wolf_host* host, const wolf_query* query, wolf_json* records) {
  return serve(host, [&](Plugin& plugin) {
    // In place, since a turn's end reads the whole log and `Json` allocates for each member.
    const wolf_json_api& json = *abi::json;
    json.set_array(records);
    for (Record& record : records_for(plugin, abi::widened(*query))) {
      wolf_json* item = json.push(records);
      const auto member = [&](std::string_view key) { return json.put(item, abi::str(key)); };
      json.set_integer(member("position"), static_cast<int64_t>(record.position));
      json.set_integer(member("time"), record.time);
      json.set_string(member("topic"), abi::str(record.topic));
      json.set_string(member("actor"), abi::str(record.actor));
      json.set_string(member("key"), abi::str(record.key));
      record.data.move_into(member("data"));
    }
  });
}

bool list(const wolf_host* host, wolf_json* sessions) {
  return serve(host, [&](Plugin& plugin) {
    Json found = Json::array();
    for (const SessionInfo& log :
         SessionLog::list(plugin.engine().project().private_path("sessions"))) {
      found.push(Json::object({{"agent", log.agent},
                               {"session", log.session},
                               {"size", log.size},
                               {"modified", log.modified}}));
    }
    found.move_into(sessions);
  });
}

bool remove(const wolf_host* host, wolf_str agent, wolf_str session) {
  return serve(host, [&](Plugin& plugin) {
    Engine& engine = plugin.engine();
    const SessionLog log(engine.project().private_path("sessions"), abi::view(agent),
                         abi::view(session), SessionLog::Mode::memory_only);
    if (engine.can_write_state() && !engine.is_rehearsal() &&
        !(engine.has_session() && engine.session().path() == log.path())) {
      SessionLog::remove(log.path());
    }
  });
}

} // namespace

const wolf_session session_table{
    sizeof(wolf_session), append, find_records, list, remove, append_as};

} // namespace wolf
