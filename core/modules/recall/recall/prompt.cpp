#include "modules/recall/recall/commands.hpp"

#include "formats/cerebrum.hpp"
#include "modules/recall/recall/excerpt.hpp"
#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/known.hpp"
#include "modules/recall/recall/ranking.hpp"
#include "modules/recall/recall/turn_sources.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::recall {
namespace {

constexpr size_t candidates = 30;
constexpr size_t excerpt_characters = 320;

// Anyone who can commit can write a note, so it is quoted, on one line, after its source.
std::string note_of(const Stored& entry, std::string_view excerpt) {
  const Source& source = entry.source;
  if (kind_of(entry.row) == Kind::turn) {
    return text::format("From a past conversation ({}, {}, {}), the {} said: \"{}\"", source.agent,
                        platform::local_time(entry.time, "%Y-%m-%d"), entry.id, entry.role,
                        excerpt);
  }
  return text::format("Related project note ({}{}:{}, {}): \"{}\"",
                      source.agent.empty() ? ".wolf/" : "", text::one_line(source.file), entry.line,
                      entry.id, excerpt);
}

// A past prompt that says what this one does is no news, but the answer to it may be.
std::optional<Stored> entry_to_show(const Index& index, Row row, std::string_view prompt) {
  std::optional<Stored> entry = index.at(row);
  if (entry && entry->role == "user" &&
      (entry->text.ends_with('?') || entry->text.ends_with("？") ||
       text::contains(prompt, entry->text))) {
    entry = index.at(row + 1);
    return entry && entry->role != "user" ? entry : std::nullopt;
  }
  // What `forget` moved there no longer holds.
  return entry && entry->source.file != knowledge::cerebrum_archive_file ? entry : std::nullopt;
}

std::vector<Hit> related_to(const SearchQuery& query, const Index& index, int64_t own_source,
                            const Freshness& freshness) {
  std::vector<Hit> hits = ranked(index, query, candidates);
  std::erase_if(hits, [&](const Hit& hit) {
    return source_of(hit.row) == own_source || !freshness.holds_for(hit.row);
  });
  return clearly_related(query, hits);
}

} // namespace

void recall_for_prompt(const Host& host, const Event& event, Reply& reply) {
  const auto limit = static_cast<size_t>(host.config()["prompt_entries"].integer());
  if (limit == 0) {
    return;
  }
  Index index(host);
  const Freshness freshness = refresh(host, index, Pace::of_hook());
  std::optional<Snapshot> snapshot(std::in_place, index);
  // Far more than a query holds, so that the cut halves no secret of it.
  constexpr size_t filtered_bytes = 16'384;
  const std::string prompt = host.redact(text::prefix_within(event.text, filtered_bytes));
  const SearchQuery query = parse_query(index, prompt, Typed::prompt);
  const int64_t own_source = index.source(source_key(event.agent, event.session)).id;
  std::vector<Hit> hits = related_to(query, index, own_source, freshness);
  hits.resize(std::min(hits.size(), limit));
  std::vector<Stored> entries;
  for (const Hit& hit : hits) {
    if (std::optional<Stored> entry = entry_to_show(index, hit.row, prompt)) {
      entries.push_back(std::move(*entry));
    }
  }
  snapshot.reset();
  if (entries.empty()) {
    return;
  }
  // A fork has had no turn's end yet, and its transcript tells which words are its own.
  if (own_source == 0 && std::ranges::any_of(entries, [](const Stored& entry) {
        return kind_of(entry.row) == Kind::turn;
      })) {
    keep_conversation(host, event);
  }
  Known known(host, index, event);
  int32_t priority = 45;
  for (const Stored& entry : entries) {
    if (const size_t focus = best_sentence(index.stemmer(), query, entry.text);
        known.add(entry, focus)) {
      reply.note(note_of(entry, excerpt_of(entry.text, focus, excerpt_characters)),
                 {.priority = priority--, .once = entry.id});
    }
  }
}

} // namespace wolf::recall
