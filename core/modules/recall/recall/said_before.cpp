#include "modules/recall/recall/said_before.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

namespace wolf::recall {
namespace {

// Evidence is counted in words that only one entry holds. Chance matches grow with the index.
constexpr double evidence_by_size = 0.55;
constexpr double most_needed = 3.15;
// A short prompt cannot give that much. Then this share of it will do, down to a floor.
constexpr double share_of_prompt = 0.75;
constexpr double floor_for_question = 1.5;
constexpr double floor_for_others = 2.4;
// What this conversation has lost is likelier to be meant than what another one held.
constexpr double dropped_factor = 0.8;
// Once work is under way, a prompt mostly refers to that work.
constexpr double under_way_factor = 1.4;
// A context that matches this share as well has the subject already.
constexpr double share_in_context = 0.6;
constexpr size_t boilerplate_occasions = 3;
constexpr Row longest_turn = 200;

class Chooser {
public:
  Chooser(Index& index, const SearchQuery& query, std::string_view prompt, const Present& present)
      : index_(index), present_(present), form_(form_of(prompt)),
        reader_(index.stemmer(), query, form_),
        least_(evidence_needed(reader_.expected(), query.entries)),
        plenty_(std::min(most_needed, evidence_by_size * std::log1p(query.entries))),
        most_of_prompt_(std::max(form_.asks ? floor_for_question : floor_for_others,
                                 share_of_prompt * reader_.expected())) {}

  std::vector<Quote> among(const std::vector<Hit>& hits) const {
    std::vector<Quote> quotes;
    for (const Hit& hit : hits) {
      if (const auto entry = may_match(hit) ? index_.at(hit.row) : std::nullopt;
          entry && !present_.sees(*entry)) {
        if (std::optional<Quote> quote = quote_for(*entry)) {
          quotes.push_back(std::move(*quote));
        }
      }
    }
    // Of two that say as much, the later may have replaced the earlier.
    std::ranges::stable_sort(quotes, std::greater(), [](const Quote& quote) {
      return std::pair(quote.passage.evidence, quote.entry.time);
    });
    std::vector<Quote> chosen;
    TermSet covered = 0;
    for (Quote& quote : quotes) {
      const TermSet terms = quote.passage.terms;
      if (reader_.most_for(terms & covered) < reader_.most_for(terms) / 4) {
        covered |= terms;
        if (!is_in_context(quote, hits)) {
          chosen.push_back(std::move(quote));
        }
      }
    }
    // Beside its main subject, a paste has enough other words to match anything.
    chosen.resize(form_.is_pasted ? std::min<size_t>(chosen.size(), 1) : chosen.size());
    return chosen;
  }

private:
  double needed_of(Row row) const {
    if (source_of(row) == present_.source) {
      return std::max(least_, dropped_factor * std::min(plenty_, most_of_prompt_));
    }
    const double factor = present_.is_under_way ? under_way_factor : 1;
    return std::max(least_, std::min(plenty_ * factor, most_of_prompt_));
  }

  bool may_match(const Hit& hit) const {
    return kind_of(hit.row) == Kind::turn && reader_.most_for(hit.terms) >= needed_of(hit.row);
  }

  bool matches(const Passage& passage, Row row) const {
    return std::popcount(passage.terms) > 1 && passage.evidence >= needed_of(row);
  }

  // One new word can answer a question. Otherwise the user's own words must add much, and what
  // matches a paste is an earlier paste or a quotation of one.
  bool is_echo(const Passage& passage, const Stored& entry) const {
    const bool is_users = entry.role == "user";
    if (form_.is_pasted) {
      return is_users || passage.news < passage.shared * 2 / 3;
    }
    return passage.news < (is_users && !form_.asks ? std::max(passage.shared / 2, 1) : 1);
  }

  std::optional<Quote> quote_for(const Stored& entry) const {
    const Passage passage = reader_.best_in(entry);
    if (matches(passage, entry.row) && !is_echo(passage, entry)) {
      return is_boilerplate(entry) ? std::nullopt : std::optional(Quote{entry, passage});
    }
    const Passage earlier = entry.role == "user" ? reader_.whole(entry) : Passage();
    if (!matches(earlier, entry.row) || earlier.news > earlier.shared || is_boilerplate(entry)) {
      return std::nullopt;
    }
    // A short order that is given again is a new job, and how the last one went is no help.
    if (!form_.asks && earlier.evidence < plenty_) {
      return std::nullopt;
    }
    std::optional<Quote> answer = answer_to(entry);
    // Two pastes from one program look alike whatever went wrong, so the answer must match too.
    if (!answer || (form_.is_pasted && (answer->passage.evidence < least_ ||
                                        is_echo(answer->passage, answer->entry)))) {
      return std::nullopt;
    }
    answer->passage.terms = earlier.terms;
    answer->passage.evidence =
        std::max(answer->passage.evidence, form_.is_pasted ? 0 : earlier.evidence);
    return answer;
  }

  // From the last message of that turn, unless it only acknowledges.
  std::optional<Quote> answer_to(const Stored& question) const {
    std::vector<Stored> message;
    for (Row row = question.row + 1; row < question.row + longest_turn; ++row) {
      std::optional<Stored> next = index_.at(row);
      if (!next || (next->role == "user" && next->line != question.line)) {
        break;
      }
      if (!message.empty() && message.back().line != next->line) {
        message.clear();
      }
      if (next->role != "user") {
        message.push_back(std::move(*next));
      }
    }
    std::optional<Quote> best;
    for (const Stored& piece : message) {
      const Passage passage = reader_.best_in(piece);
      if (passage.news >= 2 && !present_.sees(piece) &&
          (!best || passage.evidence > best->passage.evidence)) {
        best = {piece, passage};
      }
    }
    return best;
  }

  // What is said again and again to the letter comes from a template. A fork's copy keeps its time.
  bool is_boilerplate(const Stored& entry) const {
    std::set<int64_t> occasions;
    for (const Stored& copy : index_.cited(entry.id)) {
      occasions.insert(copy.time);
    }
    return occasions.size() >= boilerplate_occasions;
  }

  bool is_in_context(const Quote& quote, const std::vector<Hit>& hits) const {
    const double rival =
        quote.passage.evidence * (quote.entry.source.id == present_.source ? 1 : share_in_context);
    std::string seen = present_.context.carried;
    for (const Hit& hit : hits) {
      const auto entry = source_of(hit.row) == present_.source ? index_.at(hit.row) : std::nullopt;
      if (entry && present_.sees(*entry) && kind_of(hit.row) == Kind::turn) {
        if (reader_.best_in(*entry).evidence > rival) {
          return true;
        }
        seen.append("\n").append(entry->text);
      }
    }
    return is_said_in(quote.passage, seen);
  }

  const Index& index_;
  const Present& present_;
  PromptForm form_;
  PassageReader reader_;
  double least_;
  double plenty_;
  double most_of_prompt_;
};

} // namespace

std::vector<Quote> said_before(Index& index, const SearchQuery& query, std::string_view prompt,
                               const std::vector<Hit>& hits, const Present& present) {
  return Chooser(index, query, prompt, present).among(hits);
}

} // namespace wolf::recall
