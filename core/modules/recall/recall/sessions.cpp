#include "modules/recall/recall/commands.hpp"

#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "contracts/semantic.hpp"
#include "modules/recall/recall/anywhere.hpp"
#include "modules/recall/recall/turn_sources.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::recall {
namespace {

constexpr size_t title_characters = 60;

ShownSession describe_conversation(const Conversation& conversation) {
  return {.session = conversation.transcript.session,
          .agent = conversation.transcript.agent,
          .file = conversation.transcript.path,
          .started = platform::iso_time(conversation.started),
          .ended = platform::iso_time(conversation.ended),
          .turns = conversation.turns};
}

std::string minute_of(int64_t time) { return platform::local_time(time, "%Y-%m-%d %H:%M"); }

// The one whose id is `typed`, or else begins so.
Conversation chosen(std::vector<Conversation> all, std::string_view typed) {
  const auto session_of = [](const Conversation& each) -> std::string_view {
    return each.transcript.session;
  };
  const bool is_whole = std::ranges::find(all, typed, session_of) != all.end();
  std::erase_if(all, [&](const Conversation& each) {
    return is_whole ? session_of(each) != typed
                    : typed.empty() || !session_of(each).starts_with(typed);
  });
  if (all.size() != 1) {
    throw Error(text::format("{} an id that begins with '{}'; see `openwolf sessions list`",
                             all.empty() ? "no session has" : "several sessions have", typed));
  }
  return all.front();
}

// A session can be forgotten before it is indexed.
std::vector<Conversation> with_unread(const Host& host, std::vector<Conversation> known,
                                      std::string_view typed) {
  for (Transcript& transcript : transcripts_under(host, host.project_root())) {
    const auto is_same = [&](const Conversation& each) {
      return each.transcript.session == transcript.session &&
             each.transcript.agent == transcript.agent;
    };
    if (transcript.session.starts_with(typed) && std::ranges::none_of(known, is_same)) {
      known.push_back({.transcript = std::move(transcript), .cursor = {}});
    }
  }
  return known;
}

// Deleted text would otherwise stay in free pages and in old segments of the postings.
void wipe_forgotten(const Host& host, const Conversations& conversations) {
  Index index(host);
  index_conversations(conversations, index, Pace::unhurried());
  index.compact();
  index.store().run("VACUUM");
  conversations.store().run("VACUUM");
}

void wipe_vectors(const Host& host) {
  if (is_offered<semantic::Prune>(host)) {
    call<semantic::Prune>(host, {.entries = list_entries(host, {}).entries});
  }
}

// The session's log holds its prompts and last answers, and other modules derive more from it.
void forget_elsewhere(const Host& host, const Transcript& transcript) {
  // One by one, because `collect` would pass over a failure.
  for (const auto& plugin : call<host::Plugins>(host)) {
    if (is_offered<open::SessionForget>(host, plugin.name)) {
      call<open::SessionForget>(host, {.agent = transcript.agent, .session = transcript.session},
                                plugin.name);
    }
  }
  // Last, so that what the session cost can still be booked from it.
  host.session().remove(transcript.agent, transcript.session);
}

} // namespace

Result list_sessions(const Host& host, const ListSessions::Request& arguments) {
  const Conversations conversations(host);
  if (arguments.limit < 1) {
    throw Error("the limit must be a number from 1 up");
  }
  ListSessions::Reply reply;
  std::string shown;
  for (const Conversation& each :
       conversations.where("turns > 0 ORDER BY ended DESC LIMIT ?", {arguments.limit})) {
    const std::vector<Turn> first = conversations.turns_of(each, 0, 1);
    const std::string title =
        first.empty() ? "" : text::shortened(text::one_line(first.front().text), title_characters);
    reply.sessions.emplace_back(describe_conversation(each)).title = title;
    shown += text::format("{}  {}  {}  {}  {}\n", each.transcript.session, minute_of(each.ended),
                          each.transcript.agent, text::counted(each.turns, "turn"), title);
  }
  return {to_wire(reply),
          shown.empty() ? "No conversation is kept. `openwolf sessions index` reads earlier ones."
                        : shown};
}

Result show_session(const Host& host, const ShowSession::Request& arguments) {
  const Conversations conversations(host);
  const Conversation conversation = chosen(conversations.where("turns > 0"), arguments.id);
  const auto& [agent, session, path] = conversation.transcript;
  std::string shown = text::format("Session {} of {}, from {}\n", session, agent, path);
  ShowSession::Reply reply = describe_conversation(conversation);
  std::vector<ShownTurn>& turns = reply.entries.emplace();
  for (const Turn& turn : conversations.turns_of(conversation)) {
    const std::vector<std::string_view> actions = text::lines(turn.actions);
    turns.push_back({.line = turn.line,
                     .time = platform::iso_time(turn.time),
                     .role = turn.role,
                     .text = turn.text,
                     .actions = {actions.begin(), actions.end()}});
    const std::string said(text::trim(turn.text + "\n" + turn.actions));
    shown += text::format("\n{}, {}, line {}:\n  {}\n", turn.role, minute_of(turn.time), turn.line,
                          text::replace_all(said, "\n", "\n  "));
  }
  return answer<ShowSession>(reply, shown);
}

void drop_forgotten(const Host& host) {
  const std::set<std::string> forgotten = sessions_forgotten_anywhere(host);
  const Conversations conversations(host);
  bool has_dropped = false;
  for (const Conversation& each : conversations.where("turns > 0")) {
    if (forgotten.contains(key_of(each.transcript))) {
      conversations.forget(each.transcript);
      forget_elsewhere(host, each.transcript);
      has_dropped = true;
    }
  }
  if (has_dropped) {
    wipe_forgotten(host, conversations);
    wipe_vectors(host);
  }
}

Result forget_session(const Host& host, const Json& arguments) {
  const Conversations conversations(host);
  const std::string id = arguments["id"].string();
  const Conversation conversation = chosen(with_unread(host, conversations.where("1"), id), id);
  const bool dry_run = arguments["dry_run"].boolean();
  if (!dry_run) {
    conversations.forget(conversation.transcript);
    wipe_forgotten(host, conversations);
    forget_elsewhere(host, conversation.transcript);
    wipe_vectors(host);
    forget_anywhere(host, conversation.transcript);
  }
  return {to_wire(describe_conversation(conversation)).set("forgotten", !dry_run),
          text::format("{} session {} ({}). The agent's own transcript is left as it is.",
                       dry_run ? "Would forget" : "Forgot", conversation.transcript.session,
                       text::counted(conversation.turns, "turn"))};
}

} // namespace wolf::recall
