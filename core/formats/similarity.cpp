#include "formats/similarity.hpp"

#include "formats/citation.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::knowledge {
namespace {

std::set<std::string> words_of(const Entry& entry) {
  std::string plain = folded(entry.text);
  std::ranges::replace_if(
      plain, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !text::is_word(c); }, ' ');
  std::set<std::string> words;
  for (const std::string_view word : text::split(plain, ' ')) {
    if (word.size() >= 4) {
      words.emplace(word);
    }
  }
  return words.size() >= 6 ? words : std::set<std::string>();
}

} // namespace

std::vector<SimilarPair> similar_entries(const std::vector<Entry>& entries, double threshold) {
  std::map<std::string, std::vector<size_t>> holders;
  std::vector<size_t> sizes;
  std::vector<SimilarPair> pairs;
  for (const Entry& entry : entries) {
    const std::set<std::string> words = words_of(entry);
    std::vector<size_t> shared(sizes.size());
    for (const std::string& word : words) {
      std::ranges::for_each(holders[word], [&](size_t other) { ++shared[other]; });
      holders[word].push_back(sizes.size());
    }
    for (size_t other = 0; other < shared.size() && !words.empty(); ++other) {
      const double similarity = static_cast<double>(shared[other]) /
                                static_cast<double>(sizes[other] + words.size() - shared[other]);
      if (similarity >= threshold) {
        pairs.push_back({&entries[other], &entry, similarity});
      }
    }
    sizes.push_back(words.size());
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::similarity);
  return pairs;
}

std::string_view obstacle_to_merging(const SimilarPair& pair) {
  if (!pair.first->checks.empty() || !pair.second->checks.empty()) {
    return "a rule with checks is never reworded";
  }
  if (pair.first->section == Section::other || pair.second->section == Section::other) {
    return "at least one is outside the four sections; run `openwolf distill` first";
  }
  return pair.first->section == pair.second->section ? "" : "they are in different sections";
}

} // namespace wolf::knowledge
