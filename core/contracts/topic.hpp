// Writes and reads a session's records through their types. A topic is a struct such as
//
//   // What a record means, and what its key is.
//   struct Rendered {
//     static constexpr std::string_view topic = "anatomy.rendered";
//     uint64_t position = 0;
//     WOLF_FIELDS(position)
//   };
//
// One without data derives from Nothing. Logs outlive an update, so a stored name never changes.
#pragma once

#include "contracts/fields.hpp"

#include <openwolf/session.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wolf {

// A Record whose data has its type.
template <class Topic> struct Logged {
  uint64_t position = 0;
  int64_t time = 0;
  std::string actor;
  std::string key;
  Topic data;
};

// A topic named "*.NAME" is one that any plugin may write, as "PLUGIN.NAME".
template <class Topic> bool is_of(const Record& record) {
  return Topic::topic.starts_with('*') ? record.topic.ends_with(Topic::topic.substr(1))
                                       : record.topic == Topic::topic;
}

template <class Topic> Logged<Topic> logged(const Record& record) {
  return {record.position, record.time, record.actor, record.key, from_wire<Topic>(record.data)};
}

// The host puts the writer's name before the topic.
template <class Topic>
void append(const Session& session, std::string_view key, const Topic& data,
            TextKind kind = TextKind::prose) {
  session.append(Topic::topic.substr(Topic::topic.find('.') + 1), key, to_wire(data), kind);
}

namespace wire {

template <class Topic> Query query_for(Query query) {
  query.topic = Topic::topic.substr(Topic::topic.starts_with('*') ? 2 : 0);
  return query;
}

} // namespace wire

// `log` is a Session, or the engine's SessionLog, whose `actor` then follows. Of a topic that any
// plugin may write, these find the caller's own records.
template <class Topic>
std::vector<Logged<Topic>> find_all(auto&& log, const Query& query = {}, const auto&... actor) {
  std::vector<Logged<Topic>> records;
  for (const Record& record : log.find(wire::query_for<Topic>(query), actor...)) {
    records.push_back(logged<Topic>(record));
  }
  return records;
}

template <class Topic>
std::optional<Logged<Topic>> find_last(auto&& log, const Query& query = {}, const auto&... actor) {
  const std::optional<Record> record = log.last(wire::query_for<Topic>(query), actor...);
  return record ? std::optional(logged<Topic>(*record)) : std::nullopt;
}

} // namespace wolf
