#include "modules/session/handoff/history.hpp"

#include "contracts/handoff.hpp"
#include "contracts/host.hpp"
#include "util/platform/clock.hpp"

#include <openwolf/event.hpp>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

namespace wolf::handoff {
namespace {

constexpr int most_clears = 3;
constexpr size_t most_neighbours = 16;
// The start of the next session follows a clear at once, or with the next prompt.
constexpr int64_t clear_lasts_ms = 600'000;
constexpr int64_t active_within_ms = 1'800'000;
constexpr int64_t file_clock_lag_ms = 20;

std::vector<Call> calls_in(const Session& log, Query query, Detail detail) {
  if (detail == Detail::every_call) {
    return find_all<host::EventRecord>(log, query);
  }
  std::vector<Call> calls;
  for (const EventKind kind : {EventKind::after_write, EventKind::after_shell}) {
    query.key = name_of(kind);
    std::ranges::move(find_all<host::EventRecord>(log, query), std::back_inserter(calls));
  }
  std::ranges::sort(calls, {}, &Call::position);
  return calls;
}

History history_in(const Host& host, const Query& query, Detail detail) {
  const Session log = host.session();
  const bool has_words = keeps_words(host);
  History turns(1);
  std::vector<uint64_t> starts{0};
  for (const auto& prompt : find_all<Prompt>(log, query)) {
    turns.push_back({.prompt = has_words ? prompt.data : Prompt(), .time = prompt.time});
    starts.push_back(prompt.position);
  }
  std::vector<uint64_t> ends = starts;
  const auto turn_at = [&](uint64_t position) -> Turn& {
    const auto index =
        static_cast<size_t>(std::ranges::upper_bound(starts, position) - starts.begin() - 1);
    ends[index] = std::max(ends[index], position);
    return turns[index];
  };
  for (const auto& answer : find_all<Answer>(log, query)) {
    turn_at(answer.position).answer = has_words ? answer.data : Answer();
  }
  std::vector<Call> calls = calls_in(log, query, detail);
  for (const auto& whole : find_all<FailedCommand>(log, query)) {
    const auto call = std::ranges::find_if(calls, [&](const Call& each) {
      return each.position > whole.position && each.data.failed &&
             whole.data.starts_with(each.data.command);
    });
    if (call != calls.end()) {
      call->data.command = whole.data;
    }
  }
  for (Call& call : calls) {
    turn_at(call.position).calls.push_back(std::move(call));
  }
  const auto saves = find_all<Saved>(log, query);
  for (size_t index = 0; index < turns.size(); ++index) {
    const auto save = std::ranges::upper_bound(saves, ends[index], {}, &Logged<Saved>::position);
    turns[index].branch = save == saves.end() ? std::nullopt : save->data.branch;
  }
  return turns;
}

// The agent's sessions that were active last, the newest first.
std::vector<SessionInfo> neighbours(const Session& log, std::string_view agent) {
  std::vector<SessionInfo> logs = log.list();
  std::erase_if(logs, [&](const SessionInfo& each) { return each.agent != agent; });
  std::ranges::sort(logs, std::greater(), &SessionInfo::modified);
  logs.resize(std::min(logs.size(), most_neighbours));
  return logs;
}

// No agent names the cleared session when the next one starts. Most end it with that reason just
// before; for the others it is the one that is still open, unless another was in use too.
std::string cleared_session(const Session& log, std::string_view agent) {
  const std::vector<SessionInfo> logs = neighbours(log, agent);
  std::set<std::string> followed;
  std::vector<SessionInfo> ended;
  std::vector<SessionInfo> running;
  for (const SessionInfo& each : logs) {
    // A log that was last written before a clear is neither of a later one, nor of its next
    // session.
    if (std::ranges::any_of(ended, [&](const SessionInfo& cleared) {
          return !followed.contains(cleared.session) &&
                 each.modified + file_clock_lag_ms < cleared.modified;
        })) {
      break;
    }
    Query query{.agent = agent, .session = each.session};
    if (const auto follows = find_last<Follows>(log, query)) {
      followed.insert(follows->key);
    }
    const auto end = find_last<Ended>(log, query);
    query.after = end ? end->position : 0;
    query.key = name_of(EventKind::prompt);
    if (find_last<host::EventRecord>(log, query)) {
      running.push_back(each);
    } else if (end && end->data.cleared && end->time > platform::now_ms() - clear_lasts_ms) {
      ended.push_back({.agent = each.agent, .session = each.session, .modified = end->time});
    }
  }
  for (std::vector<SessionInfo>* list : {&ended, &running}) {
    std::erase_if(*list, [&](const SessionInfo& each) { return followed.contains(each.session); });
  }
  if (!ended.empty()) {
    return std::ranges::max(ended, {}, &SessionInfo::modified).session;
  }
  const bool is_alone =
      running.size() == 1 ||
      (running.size() > 1 && running[1].modified < running[0].modified - active_within_ms);
  return is_alone ? running[0].session : "";
}

} // namespace

bool keeps_words(const Host& host) {
  return call<host::SettingValue>(host, {.name = "recall.sessions"}) != false;
}

History own_history(const Host& host, Detail detail) { return history_in(host, {}, detail); }

History cleared_history(const Host& host, std::string_view agent, Detail detail) {
  History all;
  auto follows = find_last<Follows>(host.session());
  for (int clears = 1; follows && clears <= most_clears; ++clears) {
    const std::string session = follows->key;
    const Query query{.agent = agent, .session = session};
    History earlier = history_in(host, query, detail);
    for (Turn& turn : earlier) {
      turn.clears_ago = clears;
    }
    all.insert(all.begin(), earlier.begin(), earlier.end());
    follows = find_last<Follows>(host.session(), query);
  }
  return all;
}

History as_cleared(History history) {
  std::erase_if(history, [](const Turn& turn) { return turn.clears_ago == most_clears; });
  for (Turn& turn : history) {
    ++turn.clears_ago;
  }
  history.emplace_back();
  return history;
}

bool follow_cleared(const Host& host, std::string_view agent) {
  const Session log = host.session();
  // An agent may keep the session's id over a clear.
  if (find_last<Saved>(log) || find_last<Prompt>(log) || find_last<Follows>(log)) {
    return true;
  }
  const std::string session = cleared_session(log, agent);
  if (!session.empty()) {
    append(log, session, Follows{});
  }
  return !session.empty();
}

std::vector<host::EventRecord::File> changes_in(const Call& call) {
  std::vector<host::EventRecord::File> files = call.data.files;
  const bool has_run = call.key.starts_with("after_") && !call.data.denied &&
                       !(call.data.failed && call.key == name_of(EventKind::after_write));
  std::erase_if(files, [&](const host::EventRecord::File& file) {
    return !has_run || file.change.empty() || file.path.starts_with(".wolf/");
  });
  return files;
}

bool changes_files(const Turn& turn) {
  return std::ranges::any_of(turn.calls,
                             [](const Call& call) { return !changes_in(call).empty(); });
}

} // namespace wolf::handoff
