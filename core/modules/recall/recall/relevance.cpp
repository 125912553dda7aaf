#include "modules/recall/recall/ranking.hpp"

#include "modules/recall/recall/english.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace wolf::recall {
namespace {

// Evidence is counted in words that only one entry holds.
constexpr double least_evidence = 1.42;
constexpr double least_share = 0.35; // Of the evidence that the prompt could give.
// A long prompt speaks of several things, and no entry covers them all.
constexpr double most_expected = 7;
constexpr double everyday_weight = 0.25;
constexpr double programming_weight = 0.4;
constexpr double unspaced_weight = 0.75;
constexpr double pair_bonus = 0.25;
// Flattened, because a subject that a project often returns to is still a subject.
constexpr double notes_exponent = 0.4;
constexpr double share_of_best = 0.6;
// In a young project every word is rare; this stands for the entries still to come.
constexpr int64_t unwritten_entries = 100;

// A long entry holds some of any prompt's words.
double length_factor(const Hit& hit) {
  constexpr double ordinary_length = 60;
  return 1 / (0.95 + 0.05 * std::max(1.0, static_cast<double>(hit.length) / ordinary_length));
}

double evidence_of(const Hit& hit, const std::vector<double>& weights) {
  double evidence = 0;
  for (size_t term = 0; term < weights.size(); ++term) {
    if (holds(hit.terms, term)) {
      evidence += weights[term] * (holds(hit.paired, term) ? 1 + pair_bonus : 1);
    }
  }
  return evidence * length_factor(hit);
}

} // namespace

double weight_of(const Term& term, int64_t entries, double rarity_exponent) {
  const int64_t all = entries + unwritten_entries;
  const double rarity = std::pow(
      rarity_of(std::max<int64_t>(term.entries, 1), all) / rarity_of(1, all), rarity_exponent);
  if (term.word.script == Script::unspaced) {
    // Most pairs that no entry holds straddle two words.
    const bool says_little = term.entries == 0 || is_everyday_pair(term.word.text);
    return rarity * unspaced_weight * (says_little ? everyday_weight : 1);
  }
  if (is_everyday_word(term.word.text) || term.text.size() == 1) {
    return rarity * everyday_weight;
  }
  return rarity * (is_programming_word(term.word.text) ? programming_weight : 1);
}

double evidence_needed(double expected, int64_t entries) {
  // Among a few entries, a match is seldom chance.
  const double least =
      std::min(least_evidence, 1.1 + 0.06 * std::log1p(static_cast<double>(entries)));
  return std::max(least, least_share * std::min(expected, most_expected));
}

std::vector<Hit> clearly_related(const SearchQuery& prompt, const std::vector<Hit>& hits) {
  std::vector<double> weights;
  double expected = 0;
  for (const Term& term : prompt.terms) {
    expected += weights.emplace_back(weight_of(term, prompt.entries, notes_exponent));
  }
  const double needed = evidence_needed(expected, prompt.entries);
  const auto evidence = [&](const Hit& hit) {
    const bool counts = kind_of(hit.row) == Kind::note && std::popcount(hit.terms) > 1;
    return counts ? evidence_of(hit, weights) : 0;
  };
  double best = 0;
  for (const Hit& hit : hits) {
    best = std::max(best, evidence(hit));
  }
  std::vector<Hit> related;
  std::ranges::copy_if(hits, std::back_inserter(related), [&](const Hit& hit) {
    return evidence(hit) >= std::max(needed, share_of_best * best);
  });
  // Among entries on the same subject, the ordinary words tell which one is meant.
  std::ranges::stable_sort(related, std::greater(), [&](const Hit& hit) {
    return std::pow(hit.score, 0.7) * std::pow(evidence(hit), 0.3);
  });
  return related;
}

} // namespace wolf::recall
