// Takes transcripts in: the present one at each turn's end, and earlier ones on request.
#include "modules/recall/recall/commands.hpp"

#include "contracts/agent.hpp"
#include "contracts/host.hpp"
#include "modules/recall/recall/anywhere.hpp"
#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/turn_sources.hpp"
#include "util/text/format.hpp"

#include <map>
#include <ranges>

namespace wolf::recall {
namespace {

IndexSessions::Reply read_all(const Host& host, const Conversations& conversations,
                              const std::vector<Transcript>& transcripts) {
  IndexSessions::Reply tally{.transcripts = transcripts.size()};
  size_t at = 0;
  int64_t turns_before = 0;
  in_batches(conversations.store(), Pace::unhurried(), [&] {
    if (at == transcripts.size()) {
      return false;
    }
    host.progress(text::format("Reading transcript {} of {}", at + 1, transcripts.size()));
    Conversations::Progress progress;
    conversations.store().run("SAVEPOINT part");
    try {
      progress = conversations.read_on(transcripts[at]);
    } catch (const Error& error) {
      conversations.store().run("ROLLBACK TO part");
      tally.problems.emplace_back(error.what());
    }
    conversations.store().run("RELEASE part");
    tally.turns += progress.turns;
    if (!progress.more) {
      tally.sessions += std::exchange(turns_before, tally.turns) < tally.turns ? 1 : 0;
      ++at;
    }
    return true;
  });
  return tally;
}

} // namespace

std::vector<Transcript> transcripts_under(const Host& host, const std::string& root,
                                          int64_t since) {
  std::multimap<int64_t, Transcript> by_time;
  for (const auto& [agent, list] : call_all<agent::ListTranscripts>(host, {.root = root})) {
    for (const auto& each : list.transcripts) {
      if (each.modified >= since) {
        by_time.emplace(each.modified, Transcript{agent, each.session, each.path});
      }
    }
  }
  const auto transcripts = std::views::values(by_time);
  return {transcripts.begin(), transcripts.end()};
}

bool keeps_conversations(const Host& host) { return host.config()["sessions"].boolean(); }

void keep_conversation(const Host& host, const Event& event) {
  if (!keeps_conversations(host) || !event.actor.empty() || event.session.empty() ||
      event.transcript.empty() || !is_offered<agent::ReadTranscript>(host, event.agent)) {
    return;
  }
  const Transcript transcript{std::string(event.agent), std::string(event.session),
                              std::string(event.transcript)};
  const Conversations conversations(host);
  // Only now, or a wait for the store would cost the turn. A compaction in a long turn has much to
  // read, and the model may search for it before the turn ends.
  const bool compacts = event.kind == EventKind::compaction || follows_compaction(event);
  const Pace pace = compacts ? Pace::within_ms(700) : Pace::of_hook();
  bool has_news = false;
  bool is_new = false;
  bool is_read = false;
  in_batches(conversations.store(), pace, [&] {
    const Conversations::Progress progress = conversations.read_on(transcript);
    has_news = has_news || progress.turns > 0;
    is_new = is_new || progress.is_new;
    is_read = !progress.more;
    return progress.more;
  });
  // A transcript that tells of its compactions also tells what they kept.
  if (follows_compaction(event) &&
      (event.source == wolf::Source::clear || !conversations.context_of(transcript).is_reported)) {
    conversations.empty_context(transcript);
  }
  if (is_new) {
    conversations.expire();
  }
  bool is_indexed = true;
  if (has_news || call<host::Later>(host)) {
    Index index(host);
    is_indexed = index_conversations(conversations, index, pace);
  }
  // Hearing of a start again would empty the context again. The turn's end takes over from it.
  if (!(is_read && is_indexed) && event.kind != EventKind::session_start) {
    call<host::GoOn>(host);
  }
}

Result index_sessions(const Host& host) {
  if (!keeps_conversations(host)) {
    throw Error("recall.sessions is switched off, so no conversation is kept; switch it on with "
                "`openwolf config set recall.sessions true`");
  }
  drop_forgotten(host);
  const Conversations conversations(host);
  std::vector<Transcript> transcripts =
      transcripts_under(host, host.project_root(), conversations.oldest_kept());
  std::set<std::string> unwanted = sessions_of_projects(host, Projects::keeping_none);
  unwanted.merge(sessions_forgotten_anywhere(host));
  std::erase_if(transcripts,
                [&](const Transcript& each) { return unwanted.contains(key_of(each)); });
  IndexSessions::Reply tally = read_all(host, conversations, transcripts);
  tally.expired = conversations.expire();
  host.progress("Indexing");
  Index index(host);
  refresh_and_warn(host, index);
  if (tally.turns > 0) {
    index.compact();
  }
  std::string summary = text::format(
      "Found {}; indexed {} from {}.\n", text::counted(std::ssize(transcripts), "transcript"),
      text::counted(tally.turns, "new turn"), text::counted(tally.sessions, "session"));
  if (tally.expired > 0) {
    summary +=
        text::format("Dropped {} beyond recall.sessions_max_kb or recall.sessions_max_days.\n",
                     text::counted(tally.expired, "session"));
  }
  for (const std::string& problem : tally.problems) {
    summary += text::format("Not read: {}\n", problem);
  }
  return {to_wire(tally), summary, !tally.problems.empty()};
}

} // namespace wolf::recall
