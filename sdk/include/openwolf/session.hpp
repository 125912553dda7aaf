#pragma once

#include <openwolf/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

enum class Scope : uint32_t {
  session = WOLF_SCOPE_SESSION,
  context = WOLF_SCOPE_CONTEXT, // What the present actor can still see.
};

// An empty topic or key matches all. A plugin names its own topics as it does for `append`, and
// another plugin's as "PLUGIN.TOPIC".
struct Query {
  std::string_view topic{};
  std::string_view key{};
  Scope scope = Scope::session;
  uint64_t after = 0;
  std::string_view agent{}; // With `session`, names a log other than the present one.
  std::string_view session{};
};

struct Record {
  uint64_t position = 0;
  int64_t time = 0; // Milliseconds since 1970.
  std::string topic;
  std::string actor;
  std::string key;
  Json data;
};

struct SessionInfo {
  std::string agent;
  std::string session;
  uint64_t size = 0; // Grows with every record.
  int64_t modified = 0;
};

// The session logs. abi/session.h gives the contract, docs/sdk-reference.md the host's topics.
class Session {
public:
  explicit Session(const wolf_host* host)
      : host_(host), api_(abi::extension<wolf_session>(host, WOLF_SESSION_ID)) {}

  void append(std::string_view topic, std::string_view key, const Json& data = {}) const {
    abi::check(host_, api_->append(host_, abi::str(topic), abi::str(key), data.node()));
  }

  void append(std::string_view topic, std::string_view key, const Json& data, TextKind kind) const {
    abi::check(host_, abi::newer_function(*api_, &wolf_session::append_as)(
                          host_, abi::str(topic), abi::str(key), data.node(),
                          static_cast<uint32_t>(kind)));
  }

  std::vector<Record> find(const Query& query) const { return run(query, false); }

  std::optional<Record> last(const Query& query) const {
    std::vector<Record> records = run(query, true);
    return records.empty() ? std::nullopt : std::optional(std::move(records.back()));
  }

  std::vector<SessionInfo> list() const {
    Json found;
    abi::check(host_, api_->list(host_, found.own()));
    std::vector<SessionInfo> sessions;
    for (const Json& each : found.items()) {
      sessions.push_back({each["agent"].string(), each["session"].string(),
                          static_cast<uint64_t>(each["size"].integer()),
                          each["modified"].integer()});
    }
    return sessions;
  }

  void remove(std::string_view agent, std::string_view session) const {
    abi::check(host_, api_->remove(host_, abi::str(agent), abi::str(session)));
  }

private:
  std::vector<Record> run(const Query& query, bool last_only) const {
    const wolf_query request{sizeof(wolf_query),
                             static_cast<uint32_t>(query.scope),
                             last_only,
                             query.after,
                             abi::str(query.topic),
                             abi::str(query.key),
                             abi::str(query.agent),
                             abi::str(query.session)};
    Json found;
    abi::check(host_, api_->find(host_, &request, found.own()));
    std::vector<Record> records;
    for (const Json& each : found.items()) {
      records.push_back({static_cast<uint64_t>(each["position"].integer()), each["time"].integer(),
                         each["topic"].string(), each["actor"].string(), each["key"].string(),
                         each["data"]});
    }
    return records;
  }

  const wolf_host* host_;
  const wolf_session* api_;
};

} // namespace wolf
