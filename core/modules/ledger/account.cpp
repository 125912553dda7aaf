#include "modules/ledger/account.hpp"

#include "contracts/bill.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

// A request that is so much smaller than the last follows a compaction, a /clear or a rewind.
constexpr double emptied_below = 0.7;
// A cache read of so much of an earlier request takes in what was new there.
constexpr double cached_from = 0.9;

struct Priced {
  int64_t time = 0;
  double size = 0;
  double cached = 0;
  double price = 1; // Of a token that it does not read from the cache.
  double cost = 0;
  double token_scale = 1;
};

using Context = std::vector<Priced>;
using Contexts = std::map<std::string, Context>; // By actor.

Priced priced(const Sent& request) {
  const auto count = [&](TokenKind kind) {
    return static_cast<double>(request.measured.tokens.at(kind).value_or(0));
  };
  const double written = count(cache_write);
  const double for_an_hour = std::min(count(cache_write_1h), written);
  const double writing =
      bill::cache_write * (written - for_an_hour) + bill::cache_write_1h * for_an_hour;
  return {.time = request.time,
          .size = count(input) + count(cache_read) + written,
          .cached = count(cache_read),
          .price = written > 0 ? writing / written : 1,
          .cost = count(input) + bill::cache_read * count(cache_read) + writing +
                  bill::output * count(output),
          .token_scale = request.token_scale};
}

// What a token costs that first comes with this request: there, and in each that sends it again.
double carry_of(const Context& context, size_t first) {
  double cost = 0;
  for (size_t at = first; at < context.size(); ++at) {
    if (at > first && context[at].size < emptied_below * context[at - 1].size) {
      break;
    }
    const bool is_cached = at > first && context[at].cached >= cached_from * context[first].size;
    cost += is_cached ? bill::cache_read : context[at].price;
  }
  return cost;
}

// What is new in a request would have been paid for in the next, so only its old part is extra.
double cost_of_extra(const Priced& request) {
  const bool uses_cache = request.cached > 0 || request.price > 1;
  return request.size * (uses_cache ? bill::cache_read : 1);
}

size_t first_after(const Context& context, int64_t time) {
  return static_cast<size_t>(std::ranges::upper_bound(context, time, {}, &Priced::time) -
                             context.begin());
}

// Null for a subagent whose requests are not in the bill.
const Context* context_at(const Contexts& contexts, const Moment& moment, const Account& account) {
  if (moment.actor.empty()) {
    return &contexts.at("");
  }
  const Context* next = nullptr;
  int64_t soonest = INT64_MAX;
  for (const auto& [actor, context] : contexts) {
    if (actor.ends_with(moment.actor)) {
      return &context;
    }
    // An agent's records may name its subagents otherwise than its hooks do.
    const size_t at = first_after(context, moment.time);
    if (!actor.empty() && !account.steps.contains(actor) && at < context.size() &&
        context[at].time < soonest) {
      soonest = context[at].time;
      next = &context;
    }
  }
  return next;
}

} // namespace

void price(Account& account, const std::vector<Sent>& requests, bool by_time) {
  Contexts contexts;
  double whole = 0;
  for (const Sent& request : requests) {
    if (const Priced each = priced(request); each.size > 0) {
      contexts[request.actor].push_back(each);
      whole += each.cost;
    }
  }
  if (!contexts.contains("")) {
    return;
  }
  Totals& totals = account.totals;
  totals.bill = std::llround(whole);
  std::set<std::pair<const Context*, size_t>> extra; // Calls that are made together share one.
  for (const auto& [moment, source, tokens, is_retry] : account.charges) {
    const Context* context = context_at(contexts, moment, account);
    if (context == nullptr) {
      continue;
    }
    const int64_t steps = std::max<int64_t>(account.steps[moment.actor], 1);
    const size_t at = by_time
                          ? first_after(*context, moment.time)
                          : static_cast<size_t>(std::min(moment.step * std::ssize(*context) / steps,
                                                         std::ssize(*context) - 1));
    const Priced& before = context->at(std::max<size_t>(at, 1) - 1);
    double cost = static_cast<double>(tokens) * before.token_scale *
                  (carry_of(*context, at) + (is_retry ? bill::output : 0));
    if (is_retry && extra.emplace(context, at).second) {
      cost += cost_of_extra(before);
      ++totals.retries;
    }
    const int64_t rounded = std::llround(cost);
    (is_retry     ? totals.retry_cost
     : tokens > 0 ? totals.added_cost
                  : totals.saved_cost) += std::abs(rounded);
    totals.shares[source].worth -= rounded;
  }
}

} // namespace wolf::ledger
