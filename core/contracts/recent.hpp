// For a hook that looks back in its session, at a cost that does not grow with it.
#pragma once

#include "contracts/topic.hpp"

#include <algorithm>

namespace wolf {

// The last `count` records that `find_all` would give.
template <class Topic>
std::vector<Logged<Topic>> find_recent(const Session& log, size_t count, Query query = {}) {
  const auto last = find_last<Topic>(log, query);
  std::vector<Logged<Topic>> records;
  for (uint64_t bytes = 32U << 10U; last; bytes *= 4) {
    query.after = last->position - std::min(last->position, bytes);
    records = find_all<Topic>(log, query);
    if (records.size() >= count || query.after == 0) {
      break;
    }
  }
  records.erase(records.begin(), records.end() - std::min<ptrdiff_t>(std::ssize(records), count));
  return records;
}

} // namespace wolf
