#include "modules/recall/recall/turn_sources.hpp"

#include "formats/citation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::recall {
namespace {

constexpr std::string_view conversation_prefix = "conversation:";
// A long answer covers several subjects, and a hit should show only the one that matched.
constexpr size_t piece_bytes = 1200;
constexpr int64_t turns_a_step = 200;

std::vector<std::string_view> pieces_of(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::string_view piece = text::prefix_within(text, piece_bytes);
    for (const std::string_view gap : {"\n\n", "\n", ". ", "。", " "}) {
      const size_t at = piece.size() < text.size() ? piece.rfind(gap) : piece.npos;
      if (at != piece.npos && at > piece_bytes / 3) {
        piece = piece.substr(0, at + gap.size());
        break;
      }
    }
    pieces.push_back(text::trim(piece));
    text.remove_prefix(std::max<size_t>(piece.size(), 1));
  }
  return pieces;
}

// As a question would give it: "8 May 2026".
std::string date_in_words(int64_t time) { return platform::local_time(time, "%e %B %Y"); }

std::vector<Entry> entries_of(const std::vector<Turn>& turns) {
  std::vector<Entry> entries;
  for (const Turn& turn : turns) {
    for (const Kind kind : {Kind::turn, Kind::routine}) {
      for (const std::string_view piece :
           pieces_of(kind == Kind::turn ? turn.text : turn.actions)) {
        entries.push_back({.kind = kind,
                           .id = knowledge::citation_id(knowledge::Origin::other, piece),
                           .line = turn.line,
                           .text = std::string(piece),
                           .searched = std::string(piece),
                           .context = date_in_words(turn.time),
                           .role = turn.role,
                           .time = turn.time});
      }
    }
  }
  return entries;
}

// Whether the conversation is now indexed to its end.
bool index_part(const Conversations& conversations, const Conversation& conversation,
                Index& index) {
  const auto& [agent, session, path] = conversation.transcript;
  const std::string stamp = text::format("{}", conversation.generation);
  Source source = index.source(source_key(agent, session));
  if (source.id != 0 && source.stamp != stamp) {
    index.remove(source);
    source = {.key = source.key};
  }
  const std::vector<Turn> turns = conversations.turns_of(conversation, source.turns, turns_a_step);
  if (!turns.empty()) {
    source = {source.id, source.key, path, agent, session, stamp, source.turns + std::ssize(turns)};
    index.save(source);
    index.append(source, entries_of(turns));
  }
  return std::ssize(turns) < turns_a_step;
}

// The revision up to which this store of conversations is indexed; none if another one was.
std::optional<int64_t> indexed_revision(const Index& index, std::string_view identity) {
  Statement row =
      index.store().query("SELECT revision FROM totals WHERE archive = ?", {Verbatim{identity}});
  return row.next() ? std::optional(row.integer(0)) : std::nullopt;
}

void start_over(Index& index, std::string_view identity) {
  for (const Source& source : index.sources_starting(conversation_prefix)) {
    index.remove(source);
  }
  index.store().run("UPDATE totals SET archive = ?, revision = 0", {Verbatim{identity}});
}

} // namespace

std::string source_key(std::string_view agent, std::string_view session) {
  return text::format("{}{}:{}", conversation_prefix, agent, session);
}

bool index_conversations(const Conversations& conversations, Index& index, const Pace& pace) {
  const std::string identity = conversations.identity();
  const auto next_changed = [&] {
    return conversations.where("revision > ? ORDER BY revision LIMIT 1",
                               {indexed_revision(index, identity).value_or(0)});
  };
  if (!indexed_revision(index, identity)) {
    index.store().transaction([&] { start_over(index, identity); });
  }
  bool done = next_changed().empty();
  if (!done) {
    in_batches(index.store(), pace, [&] {
      const std::vector<Conversation> changed = next_changed();
      done = changed.empty();
      if (!done && index_part(conversations, changed.front(), index)) {
        index.store().run("UPDATE totals SET revision = ?", {changed.front().revision});
      }
      return !done;
    });
  }
  return done;
}

} // namespace wolf::recall
