#include "modules/recall/recall/caveats.hpp"

#include "formats/citation.hpp"
#include "formats/lineage.hpp"
#include "modules/recall/recall/english.hpp"
#include "modules/recall/recall/note_sources.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <ranges>

namespace wolf::recall {
namespace {

using TermBag = std::set<std::string>;

constexpr double stating_share = 0.6;
// A long entry is seldom said whole.
constexpr double stating_weight = 7;
constexpr size_t most_retired = 500;

// A figure tells more than a word.
double weight_in(const TermBag& terms, const TermBag& among) {
  double weight = 0;
  for (const std::string& term : terms) {
    weight += !among.contains(term) ? 0 : term.size() > 2 && text::is_digit(term[0]) ? 2 : 1;
  }
  return weight;
}

TermBag without(TermBag terms, const TermBag& others) {
  std::erase_if(terms, [&](const std::string& term) { return others.contains(term); });
  return terms;
}

bool only_adds_to(const knowledge::Entry& successor, const knowledge::Entry& old) {
  const std::string words = knowledge::folded(old.text);
  const std::string_view start =
      std::string_view(words).substr(0, words.find_last_not_of(".!") + 1);
  const std::string longer = knowledge::folded(successor.text) + " ";
  return longer.starts_with(start) && !text::is_word(longer[start.size()]) &&
         (longer[start.size()] == ' ' || longer[start.size() + 1] == ' ');
}

} // namespace

Caveats::Terms Caveats::terms_in(std::string_view text) {
  Terms terms;
  for (const Word& word : words_of(text)) {
    if (const auto& stems = index_.stemmer().terms_for(word, english);
        !stems.empty() && !is_stop_word(word.text)) {
      terms.insert(stems.front());
    }
  }
  return terms;
}

void Caveats::read_archive() {
  retired_.emplace();
  std::string archive;
  std::vector<knowledge::Entry> entries;
  try {
    archive = host_.notes().read(knowledge::cerebrum_archive_file).value_or("");
    if (archive.empty()) {
      return;
    }
    entries =
        knowledge::read_cerebrum(host_.notes().read(knowledge::cerebrum_file).value_or("")).entries;
  } catch (const Error&) {
    return; // The search has named the file already.
  }
  const knowledge::Lineage lineage(archive, entries);
  std::map<std::string, const knowledge::Entry*> standing_for;
  for (const knowledge::Entry& entry : entries) {
    in_force_.push_back(terms_in(entry.text));
    standing_for[entry.id] = &entry;
    for (const std::string& id : lineage.other_ids(entry)) {
      standing_for.emplace(id, &entry);
    }
  }
  const std::vector<knowledge::Entry> archived = knowledge::read_cerebrum(archive).entries;
  for (const knowledge::Entry* old : knowledge::newest_first(archived)) {
    const knowledge::Entry* successor = standing_for[old->id];
    // Beyond that many, only the archived entry itself is known.
    Retired& retired = retired_->emplace_back(Retired{
        old->id, old->part_ids, retired_->size() < most_retired ? terms_in(old->text) : Terms()});
    if (successor != nullptr) {
      retired.successor_id = successor->id;
      retired.successor_terms = terms_in(successor->text);
      retired.still_holds = only_adds_to(*successor, *old);
    }
  }
}

std::string Caveats::doubt_about(const std::string& id) {
  if (!doubts_) {
    doubts_.emplace();
    for (auto& [plugin, reply] : call_all<open::Doubts>(host_, {.time_limit_ms = time_limit_ms_})) {
      doubts_->merge(reply.entries);
    }
  }
  return (*doubts_)[id];
}

std::optional<Stored> Caveats::stored_in(std::string_view file, const std::string& id) const {
  for (const Stored& entry : id.empty() ? std::vector<Stored>() : index_.cited(id)) {
    if (entry.source.file == file) {
      return entry;
    }
  }
  return std::nullopt;
}

bool Caveats::is_stated_by(const Retired& retired, int64_t time, const Terms& said) const {
  const double shared = weight_in(retired.terms, said);
  const double whole = weight_in(retired.terms, retired.terms);
  if (retired.still_holds || shared < 2 ||
      shared < std::min(stating_share * whole, stating_weight)) {
    return false;
  }
  // The archived entry's time is no earlier than its retirement.
  const auto archived = stored_in(knowledge::cerebrum_archive_file, retired.id);
  const bool is_earlier = !archived || time <= archived->time;
  if (retired.successor_id.empty()) {
    // What is said again afterwards is meant again, and so is what another entry still says.
    return is_earlier && std::ranges::none_of(in_force_, [&](const Terms& other) {
             const double common = weight_in(other, said);
             return common >= shared && common / weight_in(other, other) >= shared / whole;
           });
  }
  const Terms dropped = without(retired.terms, retired.successor_terms);
  const Terms gained = without(retired.successor_terms, retired.terms);
  const bool says_new = !gained.empty() && 2 * weight_in(gained, said) >= weight_in(gained, gained);
  // "Tabs, not spaces" has the words of "Spaces, not tabs", so there only the time tells.
  return !says_new && (dropped.empty() ? is_earlier : weight_in(dropped, said) > 0);
}

Caveat Caveats::caveat_for(const Retired& retired, std::string_view subject) const {
  return {.outdated = retired.successor_id.empty()
                          ? text::format("{} was forgotten", subject)
                          : text::format("{} was replaced by {}", subject, retired.successor_id),
          .successor = stored_in(knowledge::cerebrum_file, retired.successor_id)};
}

Caveat Caveats::of(const Stored& entry) {
  if (entry.source.file == knowledge::cerebrum_file) {
    return {.doubt = doubt_about(entry.id)};
  }
  const bool is_archived = entry.source.file == knowledge::cerebrum_archive_file;
  // The journal is a record of conversations too.
  if (!is_archived && entry.source.session.empty() && !entry.id.starts_with("m-")) {
    return {};
  }
  if (!retired_) {
    read_archive();
  }
  if (is_archived) {
    const auto same = std::ranges::find_if(*retired_, [&](const Retired& each) {
      return each.id == entry.id || std::ranges::count(each.part_ids, entry.id) > 0;
    });
    return same == retired_->end() || same->successor_id == same->id
               ? Caveat{.outdated = "it is in the archive"}
               : caveat_for(*same, "it");
  }
  return of_words(entry.text, entry.time);
}

Caveat Caveats::of_words(std::string_view words, int64_t time) {
  if (!retired_) {
    read_archive();
  }
  // A statement may run over two sentences.
  Terms previous;
  for (const std::string_view sentence : sentences_of(retired_->empty() ? "" : words)) {
    const Terms own = terms_in(sentence);
    Terms said = std::exchange(previous, own);
    said.insert(own.begin(), own.end());
    for (const Retired& retired : *retired_) {
      if (is_stated_by(retired, time, said)) {
        return caveat_for(retired, text::format("it says what {} did, which", retired.id));
      }
    }
  }
  return {};
}

open::Outdated::Reply outdated_among(const Host& host, const open::Outdated::Request& request) {
  Index index(host);
  index_notes(host, index, Pace::of_hook());
  Caveats caveats(host, index);
  open::Outdated::Reply reply;
  for (const auto& [words, time] : request.said) {
    reply.reasons.push_back(caveats.of_words(words, time).outdated);
  }
  return reply;
}

} // namespace wolf::recall
