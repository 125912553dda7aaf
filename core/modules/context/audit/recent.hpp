#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace wolf::audit {

// A set of hashes in a fixed 4 MB. It remembers at least the last 131,072.
class Recent {
public:
  // Whether it is new.
  bool add(size_t hash) {
    hash |= hash == 0 ? 1 : 0; // Zero marks a free slot.
    if (slot_for(hash, older_) == hash || std::exchange(slot_for(hash, newer_), hash) == hash) {
      return false;
    }
    if (++count_ % (slots / 2) == 0) {
      std::swap(older_, newer_);
      std::ranges::fill(newer_, 0);
    }
    return true;
  }

private:
  static constexpr size_t slots = 1U << 18U;

  static size_t& slot_for(size_t hash, std::vector<size_t>& table) {
    size_t at = hash % slots;
    while (table[at] != 0 && table[at] != hash) {
      at = (at + 1) % slots;
    }
    return table[at];
  }

  std::vector<size_t> older_ = std::vector<size_t>(slots);
  std::vector<size_t> newer_ = std::vector<size_t>(slots);
  size_t count_ = 0;
};

} // namespace wolf::audit
