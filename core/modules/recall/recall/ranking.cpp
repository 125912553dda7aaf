#include "modules/recall/recall/ranking.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace wolf::recall {
namespace {

constexpr double saturation = 1.2;    // BM25's k1.
constexpr double length_effect = 0.4; // BM25's b.
constexpr double prefix_weight = 0.5;
constexpr double pair_weight = 0.3;
constexpr double label_factor = 1.3;
constexpr size_t pair_distance = 3;
// In the order of Kind.
constexpr std::array<double, 3> kind_factors = {1.3, 1.0, 0.4};

// What a word counts for an entry, by where it stands. A reply seldom repeats the words of the
// question that it answers, and a question alone tells little.
struct Neighbour {
  Row offset;
  double stated;
  double asked;
};
constexpr Neighbour itself{0, 1.0, 0.5};
constexpr std::array<Neighbour, 4> neighbours = {
    {{-2, 0.25, 0.25}, {-1, 0.3, 0.8}, {1, 0.2, 0.2}, {2, 0.15, 0.15}}};

// How an entry holds the query's terms.
struct Profile {
  struct Count {
    double stated = 0;
    double asked = 0;
    size_t place = 0; // Of the last time, from 1.
  };
  std::vector<Count> counts;
  TermSet own = 0;
  TermSet in_label = 0;
  TermSet in_context = 0;
  TermSet pairs = 0; // The later term of each.
  size_t length = 0;
  double dilution = 1;
};

template <class Visit>
size_t for_each_match(const SearchQuery& query, std::string_view terms, Visit visit) {
  size_t place = 0;
  for_each_term(terms, [&](std::string_view term, char mark) {
    ++place;
    for (size_t at = 0; at < query.terms.size(); ++at) {
      if (query.terms[at].matches(term)) {
        visit(at, place, mark, query.terms[at].is(term) ? 1 : prefix_weight);
      }
    }
  });
  return place;
}

Profile profile_of(const SearchQuery& query, std::string_view terms, std::string_view context) {
  Profile profile{std::vector<Profile::Count>(query.terms.size())};
  const auto is_near = [&](size_t term, size_t place) {
    return term < query.terms.size() && profile.counts[term].place != 0 &&
           place - profile.counts[term].place <= pair_distance;
  };
  profile.length =
      for_each_match(query, terms, [&](size_t term, size_t place, char mark, double weight) {
        const TermSet bit = TermSet{1} << term;
        profile.own |= bit;
        profile.pairs |= (is_near(term - 1, place) ? bit : 0);
        profile.pairs |= (is_near(term + 1, place) ? bit << 1U : 0);
        Profile::Count& count = profile.counts[term];
        count.place = place;
        if (mark == label_mark) {
          profile.in_label |= bit;
        } else {
          (mark == question_mark ? count.asked : count.stated) += weight;
        }
      });
  for_each_match(query, context, [&](size_t term, size_t, char, double) {
    profile.in_context |= TermSet{1} << term;
  });
  profile.dilution =
      1 - length_effect + length_effect * static_cast<double>(terms.size()) / query.average_bytes;
  return profile;
}

using Profiles = std::map<Row, Profile>;

// `rows` ascend, so no entry is read twice.
Profiles profiles_around(const Index& index, const SearchQuery& query,
                         const std::vector<Row>& rows) {
  Profiles profiles;
  Statement range =
      index.store().prepare("SELECT row, terms, context FROM entries WHERE row BETWEEN ? AND ?");
  Row unread = 0;
  for (const Row row : rows) {
    const Row reach = kind_of(row) == Kind::turn ? 2 : 0;
    for (range.bind({std::max(row - reach, unread), row + reach}); range.next();) {
      profiles.emplace(range.integer(0), profile_of(query, range.view(1), range.view(2)));
    }
    unread = row + reach + 1;
  }
  return profiles;
}

void add_frequencies(const SearchQuery& query, const Profile& profile, Neighbour place,
                     std::vector<double>& frequencies) {
  for (size_t term = 0; term < frequencies.size(); ++term) {
    // It tells nothing that a neighbour has a word which nearly all entries have.
    if (place.offset != 0 &&
        query.terms[term].entries > std::max<int64_t>(query.entries * 3 / 4, 100)) {
      continue;
    }
    const Profile::Count& count = profile.counts[term];
    frequencies[term] +=
        (count.stated * place.stated + count.asked * place.asked) / profile.dilution;
  }
}

double score_of(const SearchQuery& query, const Profiles& profiles, Row row) {
  const Profile& profile = profiles.at(row);
  std::vector<double> frequencies(query.terms.size());
  add_frequencies(query, profile, itself, frequencies);
  for (const Neighbour& neighbour : neighbours) {
    if (const auto other = profiles.find(row + neighbour.offset);
        kind_of(row) == Kind::turn && other != profiles.end()) {
      add_frequencies(query, other->second, neighbour, frequencies);
    }
  }
  double score = 0;
  for (size_t term = 0; term < frequencies.size(); ++term) {
    const double rarity = query.terms[term].rarity;
    const double frequency = frequencies[term] + (holds(profile.in_label, term) ? 1 : 0) +
                             (holds(profile.in_context, term) ? 1 : 0);
    score += rarity * frequency * (saturation + 1) / (frequency + saturation);
    if (holds(profile.pairs, term)) {
      score += pair_weight * std::min(rarity, query.terms[term - 1].rarity);
    }
  }
  return score * (profile.in_label != 0 ? label_factor : 1) *
         kind_factors.at(static_cast<size_t>(kind_of(row)));
}

// A reply may share only a word with the query that was too frequent for the first stage.
std::vector<Row> with_replies(const std::vector<Row>& contenders) {
  std::vector<Row> rows;
  for (const Row row : contenders) {
    if (rows.empty() || rows.back() != row) {
      rows.push_back(row);
    }
    if (kind_of(row) == Kind::turn) {
      rows.push_back(row + 1);
    }
  }
  return rows;
}

} // namespace

std::vector<Hit> ranked(const Index& index, const SearchQuery& query, size_t contenders) {
  const std::vector<Row> rows = with_replies(candidates_for(index, query, contenders));
  const Profiles profiles = profiles_around(index, query, rows);
  std::vector<Hit> hits;
  for (const Row row : rows) {
    if (const auto found = profiles.find(row); found != profiles.end() && found->second.own != 0) {
      const Profile& profile = found->second;
      hits.push_back({row, score_of(query, profiles, row), profile.own,
                      profile.pairs | (profile.pairs >> 1U), profile.length});
    }
  }
  std::ranges::sort(hits, std::greater(),
                    [](const Hit& hit) { return std::pair(hit.score, hit.row); });
  return hits;
}

} // namespace wolf::recall
