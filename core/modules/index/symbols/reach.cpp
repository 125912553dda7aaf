#include "modules/index/symbols/reach.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

class Follower {
public:
  Follower(references::Search& search, Direction direction, int64_t depth)
      : search_(search), direction_(direction), depth_(depth) {}

  Steps run(const references::Refs& targets, const references::Hits& first) {
    seen_.insert(targets.begin(), targets.end());
    take(first, 1, true);
    take(hits_of(targets), 1, true);
    for (size_t followed = 0; !pending_.empty();) {
      const auto [is_doubtful, depth, next] = pending_.extract(pending_.begin()).value();
      if (seen_.contains(next)) {
        continue;
      }
      if (++followed > most_followed) {
        steps_.is_cut_short = true;
        break;
      }
      const references::Refs twins = search_.with_twins(next);
      seen_.insert(twins.begin(), twins.end());
      take(hits_of(twins), depth + 1, !is_doubtful);
    }
    sort_and_thin();
    return std::move(steps_);
  }

private:
  references::Hits hits_of(const references::Refs& definitions) {
    if (direction_ != Direction::callees) {
      return search_.uses_of(definitions, direction_ == Direction::uses);
    }
    references::Hits hits;
    for (const Ref each : definitions) {
      std::ranges::copy(search_.calls_in(each), std::back_inserter(hits));
    }
    return hits;
  }

  void take(const references::Hits& hits, int64_t depth, bool is_sure) {
    for (const references::Hit& hit : hits) {
      if (direction_ == Direction::callers && !hit.is_call) {
        steps_.other_uses += depth == 1 && !hit.is_import && !hit.is_declaration ? 1 : 0;
        continue;
      }
      Step step{hit, depth};
      step.is_sure = is_sure && hit.is_sure;
      steps_.found.push_back(step);
      if (const Ref next = direction_ == Direction::callees ? hit.target : hit.holder;
          next && depth < depth_ && !hit.is_declaration) {
        pending_.emplace(!step.is_sure, depth, next);
      }
    }
  }

  // One hit for a line and a definition.
  void sort_and_thin() {
    std::ranges::stable_sort(steps_.found, {}, [](const Step& step) {
      return std::tuple(!step.is_sure, step.depth, step.unit->file, step.line);
    });
    std::set<std::tuple<size_t, uint32_t, Ref, std::string_view>> listed;
    std::erase_if(steps_.found, [&](const Step& step) {
      const bool is_callee = direction_ == Direction::callees;
      return !listed
                  .emplace(step.unit->file, step.line, is_callee ? step.target : step.holder,
                           step.target.name())
                  .second;
    });
  }

  references::Search& search_;
  Direction direction_;
  int64_t depth_;
  std::set<Ref> seen_;
  std::set<std::tuple<bool, int64_t, Ref>> pending_;
  Steps steps_;
};

} // namespace

Steps follow(references::Search& search, const references::Refs& targets, Direction direction,
             int64_t depth, const references::Hits& first) {
  return Follower(search, direction, depth).run(targets, first);
}

} // namespace wolf::symbols
