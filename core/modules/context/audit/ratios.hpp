#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

namespace wolf::audit {

// How many characters make a token of each model: the median of its samples.
class Ratios {
public:
  static constexpr double usual = 3.7; // Until the usage tells.

  void add(const std::string& model, double sample) {
    Samples& samples = by_model_[model];
    ++samples.by_hundredths[static_cast<int>(100 * std::clamp(sample, 1.0, 10.0))];
    if (++samples.count < fewest_samples) {
      return;
    }
    int64_t below = 0;
    for (const auto& [hundredths, count] : samples.by_hundredths) {
      below += count;
      if (below > samples.count / 2) {
        samples.median = hundredths / 100.0;
        return;
      }
    }
  }

  double of(const std::string& model) const {
    const auto found = by_model_.find(model);
    return found == by_model_.end() ? usual : found->second.median;
  }

private:
  static constexpr int64_t fewest_samples = 5;

  struct Samples {
    std::map<int, int64_t> by_hundredths;
    int64_t count = 0;
    double median = usual;
  };

  std::map<std::string, Samples> by_model_;
};

} // namespace wolf::audit
