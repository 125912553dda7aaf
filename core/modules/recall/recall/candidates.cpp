#include "modules/recall/recall/ranking.hpp"

#include "util/text/format.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace wolf::recall {
namespace {

// Reading a posting takes about 0.2 µs, and a search reads them all. For a prompt the rarest terms
// are read whole while this lasts; the others are little evidence, and still count in the second
// stage.
constexpr int64_t postings_budget = 12'000;
constexpr int64_t postings_of_frequent_term = 1000;
constexpr int64_t fewest_of_a_template = 100;

struct Match {
  Row row = 0;
  TermSet terms = 0;
};

std::string phrase_of(const Term& term) {
  std::string phrase = text::format("\"{}\"{}", term.text, term.is_prefix ? "*" : "");
  for (const std::string& other : term.others) {
    phrase += text::format(" OR \"{}\"", other);
  }
  return phrase;
}

class Postings {
public:
  explicit Postings(const Store& index)
      : all_(index.prepare("SELECT rowid FROM postings WHERE postings MATCH ?")),
        newest_(index.prepare("SELECT rowid FROM postings WHERE postings MATCH ? AND rowid BETWEEN"
                              " ? AND ? ORDER BY rowid DESC LIMIT ?")) {}

  void read_all(const Term& term, size_t place) {
    all_.bind({Verbatim{phrase_of(term)}});
    take(all_, place);
  }

  void read_newest(const Term& term, size_t place, Kind kind, int64_t limit) {
    newest_.bind({Verbatim{phrase_of(term)}, first_row(kind), last_row(kind), limit});
    take(newest_, place);
  }

  // One for each entry, in the order of rows.
  std::vector<Match> by_entry() const {
    std::vector<Match> merged;
    for (const Match& match : matches_) {
      if (merged.empty() || merged.back().row != match.row) {
        merged.push_back(match);
      }
      merged.back().terms |= match.terms;
    }
    return merged;
  }

private:
  void take(Statement& rows, size_t place) {
    const auto known = std::ssize(matches_);
    while (rows.next()) {
      matches_.push_back({rows.integer(0), TermSet{1} << place});
    }
    const auto fresh = matches_.begin() + known;
    if (fresh != matches_.end() && fresh->row > matches_.back().row) {
      std::reverse(fresh, matches_.end());
    }
    std::ranges::inplace_merge(matches_, fresh, {}, &Match::row);
  }

  Statement all_;
  Statement newest_;
  std::vector<Match> matches_;
};

std::vector<Match> matches_of(const Index& index, const SearchQuery& query) {
  std::vector<size_t> places(query.terms.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](size_t place) { return query.terms[place].entries; });
  Postings postings(index.store());
  int64_t left = postings_budget;
  for (const size_t place : places) {
    const Term& term = query.terms[place];
    // As the words of a prompt that a script sends again and again. They single out nothing.
    if (query.typed == Typed::prompt &&
        term.entries > std::max(query.entries / 2, fewest_of_a_template)) {
      continue;
    }
    if (term.entries > left && query.typed == Typed::prompt) {
      // Few candidates so far: the newest entries with this term must do.
      const bool is_needed = postings_budget - left < postings_of_frequent_term;
      for (const Kind kind : all_kinds) {
        if (is_needed || kind == Kind::note) {
          postings.read_newest(term, place, kind, postings_of_frequent_term * (is_needed ? 4 : 1));
        }
      }
      left -= postings_of_frequent_term;
    } else if (term.entries > 0) {
      postings.read_all(term, place);
      left -= term.entries;
    }
  }
  return postings.by_entry();
}

double promise_of(const SearchQuery& query, const std::vector<Match>& matches, size_t at) {
  const auto [row, own] = matches[at];
  TermSet nearby = 0;
  if (kind_of(row) == Kind::turn) {
    for (size_t other = at - std::min<size_t>(at, 2); other < std::min(at + 3, matches.size());
         ++other) {
      nearby |= std::abs(matches[other].row - row) <= 2 ? matches[other].terms : 0;
    }
  }
  return query.rarity_of_all(own) + 0.5 * query.rarity_of_all(nearby & ~own);
}

} // namespace

std::vector<Row> candidates_for(const Index& index, const SearchQuery& query, size_t count) {
  const std::vector<Match> matches = matches_of(index, query);
  std::array<std::vector<std::pair<double, Row>>, std::size(all_kinds)> by_kind;
  for (size_t at = 0; at < matches.size(); ++at) {
    by_kind.at(static_cast<size_t>(kind_of(matches[at].row)))
        .emplace_back(promise_of(query, matches, at), matches[at].row);
  }
  std::vector<Row> rows;
  for (auto& ranked : by_kind) {
    // Age must not decide among the most promising, so a search scores all of those.
    const auto is_best = [best = ranked.empty() ? 0 : std::ranges::max(ranked).first](
                             const auto& each) { return each.first == best; };
    const ptrdiff_t tied =
        query.typed == Typed::search ? std::ranges::count_if(ranked, is_best) : 0;
    const auto end =
        ranked.begin() + std::max(tied, static_cast<ptrdiff_t>(std::min(count, ranked.size())));
    std::nth_element(ranked.begin(), end, ranked.end(), std::greater());
    std::transform(ranked.begin(), end, std::back_inserter(rows),
                   [](const auto& each) { return each.second; });
  }
  std::ranges::sort(rows);
  return rows;
}

} // namespace wolf::recall
