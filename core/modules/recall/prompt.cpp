#include "modules/recall/prompt.hpp"

#include "lib/knowledge/cerebrum.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "modules/recall/excerpt.hpp"
#include "modules/recall/freshness.hpp"
#include "modules/recall/note_sources.hpp"
#include "modules/recall/relevance.hpp"
#include "modules/recall/turn_sources.hpp"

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

// Ids that any module has shown in this session, as in the digest.
class Told {
public:
  explicit Told(const Host& host) {
    for (const Record& delivery : host.session().find({.topic = "delivery"})) {
      text_ += delivery.data["text"].view();
    }
  }

  // True only the first time.
  bool add(std::string_view id) {
    const bool is_new = !text::contains(text_, id);
    text_ += id;
    return is_new;
  }

private:
  std::string text_;
};

// A past prompt that says what this one does is no news, but the answer to it may be.
std::optional<Stored> entry_to_show(const Index& index, Row row, std::string_view prompt) {
  std::optional<Stored> entry = index.at(row);
  if (entry && entry->role == "user" &&
      (entry->text.ends_with('?') || text::contains(prompt, entry->text))) {
    entry = index.at(row + 1);
    return entry && entry->role != "user" ? entry : std::nullopt;
  }
  // What `forget` moved there no longer holds.
  return entry && entry->source.file != knowledge::cerebrum_archive_file ? entry : std::nullopt;
}

} // namespace

void recall_for_prompt(const Host& host, const Event& event, Reply& reply) {
  const int64_t limit = host.config()["prompt_entries"].integer();
  if (limit == 0) {
    return;
  }
  Index index(host);
  const Freshness freshness = refresh(host, index, Pace::of_hook());
  const Snapshot snapshot(index);
  const std::string prompt = host.redact(event.text);
  const SearchQuery query = parse_query(index, prompt, Typed::prompt);
  std::vector<Hit> hits = ranked(index, query, candidates);
  const int64_t this_session = index.source(source_key(event.agent, event.session)).id;
  std::erase_if(hits, [&](const Hit& hit) {
    return source_of(hit.row) == this_session || !freshness.holds_for(hit.row);
  });
  hits = clearly_related(query, hits);
  if (hits.empty()) {
    return;
  }
  Told told(host);
  hits.resize(std::min(hits.size(), static_cast<size_t>(limit)));
  int32_t priority = 45;
  for (const Hit& hit : hits) {
    if (const auto entry = entry_to_show(index, hit.row, prompt); entry && told.add(entry->id)) {
      const size_t focus = best_sentence(index.stemmer(), query, entry->text);
      reply.note(note_of(*entry, excerpt_of(entry->text, focus, excerpt_characters)),
                 {.priority = priority--, .once = entry->id});
    }
  }
}

} // namespace wolf::recall
