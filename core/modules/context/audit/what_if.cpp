#include "modules/context/audit/what_if.hpp"

#include <algorithm>
#include <utility>

namespace wolf::audit {
namespace {

constexpr double summary_tokens = 5000;
constexpr double recovery_output = 100;
constexpr double stub_tokens = 25;
constexpr double least_trimmed = 100;
constexpr double least_batch = 2000;
constexpr double call_tokens = 80;
constexpr double most_trimmed_share = 0.9;

} // namespace

double WithLimit::cost_of(const Priced& priced) {
  const Request& request = priced.request;
  base = priced.is_first ? request.size() : base;
  cut = request.is_restart ? 0 : cut;
  if (request.size() - cut <= limit_tokens) {
    return priced.cost() - std::min(cut, request.size()) * request.old_price();
  }
  const double summary =
      request.old_price() * (request.size() - cut) + bill::output * summary_tokens;
  const double restart = bill::cache_read * base + request.new_price() * kept;
  const double recovery = bill::cache_read * (base + kept) + bill::output * recovery_output;
  cut = request.size() - base - kept;
  return summary + restart + bill::output * priced.output + recovery_requests * recovery;
}

void WithTrim::take_in(const Priced& priced) {
  ++at_;
  double freed = 0;
  for (const Bulk& bulk : priced.request.bulk) {
    if (const double tokens = priced.tokens(bulk.characters); tokens > least_trimmed) {
      freed += tokens - stub_tokens;
      files_[bulk.file] = {at_, tokens};
    }
  }
  recent_.push_back(freed);
  if (std::ssize(recent_) > untrimmed_requests) {
    old_ += recent_.front();
    recent_.pop_front();
  }
}

double WithTrim::refetched_for_edits(const Request& request) {
  double tokens = 0;
  for (const size_t file : request.edited_files) {
    if (const auto shown = files_.find(file);
        shown != files_.end() && shown->second.at <= trimmed_to_) {
      tokens += shown->second.tokens + call_tokens;
      files_.erase(shown);
    }
  }
  return tokens;
}

double WithTrim::cost_of(const Priced& priced) {
  const Request& request = priced.request;
  if (request.is_restart) {
    *this = WithTrim(refetched_share_);
    return priced.cost();
  }
  take_in(priced);
  const bool trims = old_ > least_batch && (priced.changed_model || priced.was_idle);
  const double freed = trims ? std::exchange(old_, 0) : 0;
  trimmed_to_ = trims ? at_ - untrimmed_requests : trimmed_to_;
  gone_ += freed;
  const double less = std::min(gone_, most_trimmed_share * request.size());
  // If the cache had lasted after all, trimming throws it away.
  const double cost =
      trims && !request.missed_cache()
          ? bill::output * priced.output + request.new_price() * (request.size() - less)
          : priced.cost() - less * request.old_price();
  const double back = freed * refetched_share_ + refetched_for_edits(request);
  gone_ -= back;
  return back == 0 ? cost
                   : cost + bill::cache_read * (request.size() - less) +
                         bill::output * call_tokens + back * request.new_price();
}

} // namespace wolf::audit
