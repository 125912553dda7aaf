#include "modules/recall/recall/commands.hpp"

#include "contracts/host_topics.hpp"
#include "formats/cerebrum.hpp"
#include "modules/recall/recall/caveats.hpp"
#include "modules/recall/recall/excerpt.hpp"
#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/known.hpp"
#include "modules/recall/recall/said_before.hpp"
#include "modules/recall/recall/turn_sources.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::recall {
namespace {

constexpr size_t candidates = 40;
constexpr size_t excerpt_characters = 320;

struct Offer {
  Stored entry;
  size_t focus = 0; // Where its telling sentence starts.
  std::string excerpt;
  std::string doubt{};
};

// Anyone who can commit can write a note, so it is quoted, on one line, after its source.
std::string note_of(const Offer& offer, const Present& present) {
  const Stored& entry = offer.entry;
  const Source& source = entry.source;
  if (kind_of(entry.row) != Kind::turn) {
    return text::format("Related project note ({}{}:{}, {}): \"{}\"{}",
                        source.agent.empty() ? ".wolf/" : "", text::one_line(source.file),
                        entry.line, entry.id, offer.excerpt, open::doubt_mark(offer.doubt));
  }
  return text::format("{} ({}, {}, {}), the {} said: \"{}\"",
                      source.id == present.source ? "Earlier in this conversation"
                                                  : "From a past conversation",
                      source.agent, platform::local_time(entry.time, "%Y-%m-%d"), entry.id,
                      entry.role, offer.excerpt);
}

// Until a context's first turn has ended, only the transcript tells what it began with: a fork's
// copies, or what a compaction kept.
Present present_of(const Host& host, const Event& event) {
  const Query ended{.key = name_of(EventKind::turn_end), .scope = Scope::context};
  Present present{.is_under_way = find_last<host::EventRecord>(host.session(), ended).has_value()};
  try {
    if (!present.is_under_way) {
      keep_conversation(host, event);
    }
    present.context =
        Conversations(host).context_of({std::string(event.agent), std::string(event.session), ""});
  } catch (const Error&) {
    // Notes can still be offered, and `recall` names the cause.
  }
  return present;
}

// The name of a slash command says nothing of the subject.
std::string_view subject_of(std::string_view prompt) {
  const std::string_view first = prompt.substr(0, prompt.find_first_of(" \n"));
  return first.rfind('/') == 0 ? prompt.substr(first.size()) : prompt;
}

std::vector<Offer> offers_for(Index& index, std::string_view prompt, const Freshness& freshness,
                              const Present& present) {
  const Snapshot snapshot(index);
  const SearchQuery query = parse_query(index, prompt, Typed::prompt);
  std::vector<Hit> hits = ranked(index, query, candidates);
  std::erase_if(hits, [&](const Hit& hit) { return !freshness.holds_for(hit.row); });
  std::vector<Offer> offers;
  for (const Hit& hit : clearly_related(query, hits)) {
    if (const auto entry = index.at(hit.row)) {
      const size_t focus = best_sentence(index.stemmer(), query, entry->text);
      offers.push_back({*entry, focus, excerpt_of(entry->text, focus, excerpt_characters)});
    }
  }
  for (const auto& [entry, passage] : said_before(index, query, prompt, hits, present)) {
    // What this conversation has lost comes first, since no other source has it.
    offers.insert(entry.source.id == present.source ? offers.begin() : offers.end(),
                  {entry, passage.start, text::one_line(passage.text)});
  }
  return offers;
}

// What was forgotten is dropped, what was replaced gives way to its successor, and what is doubtful
// comes last.
std::vector<Offer> still_holding(const Host& host, Index& index, const std::vector<Offer>& offers) {
  Caveats caveats(host, index, open::Doubts::in_hook_ms);
  std::vector<Offer> holding;
  std::set<Row> seen;
  for (Offer offer : offers) {
    Caveat caveat = caveats.of(offer.entry);
    if (caveat.successor) {
      offer = {*caveat.successor, 0, excerpt_of(caveat.successor->text, 0, excerpt_characters)};
      caveat = caveats.of(offer.entry);
    }
    if (caveat.outdated.empty() && seen.insert(offer.entry.row).second) {
      offer.doubt = caveat.doubt;
      holding.push_back(std::move(offer));
    }
  }
  std::ranges::stable_partition(holding, [](const Offer& offer) { return offer.doubt.empty(); });
  return holding;
}

} // namespace

void prepare_for_prompt(const Host& host) {
  if (host.config()["prompt_entries"].integer() > 0) {
    Index index(host);
    index_notes(host, index, Pace::of_hook());
  }
}

void recall_for_prompt(const Host& host, const Event& event, Reply& reply) {
  const auto limit = static_cast<size_t>(host.config()["prompt_entries"].integer());
  // Far more than a query holds, so that the cut halves no secret of it.
  constexpr size_t filtered_bytes = 16'384;
  const std::string_view typed = text::prefix_within(subject_of(event.text), filtered_bytes);
  if (limit == 0 || text::trim(typed).empty()) {
    return;
  }
  Present present = present_of(host, event);
  Index index(host);
  const Freshness freshness = refresh(host, index, Pace::of_hook());
  present.source = index.source(source_key(event.agent, event.session)).id;
  std::vector<Offer> offers =
      still_holding(host, index, offers_for(index, host.redact(typed), freshness, present));
  offers.resize(std::min(offers.size(), limit));
  if (offers.empty()) {
    return;
  }
  Known known(host, index, event, present);
  int32_t priority = 45;
  for (const Offer& offer : offers) {
    // A context that was told the entry may have yet to hear of the doubt.
    if (known.add(offer.entry, offer.focus) || !known.has_heard(offer.doubt)) {
      reply.note(note_of(offer, present),
                 {.priority = priority--, .once = offer.entry.id + offer.doubt});
    }
  }
}

} // namespace wolf::recall
