#include "modules/context/audit/accounts.hpp"

#include "contracts/steps.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace wolf::audit {
namespace {

constexpr int64_t minute_ms = 60'000;

double sum_of(const BySource& tokens) { return std::reduce(tokens.begin(), tokens.end()); }

void shrink_to(double most, BySource& tokens) {
  if (const double sum = sum_of(tokens); sum > most) {
    for (double& each : tokens) {
      each *= most / sum;
    }
  }
}

void add_figure(OrNull<int64_t>& sum, const OrNull<int64_t>& figure) {
  if (figure) {
    sum = std::min(sum.value_or(0), INT64_MAX / 2) + *figure;
  }
}

Miss cause_of(const Priced& priced) {
  return priced.is_first             ? Miss::start
         : priced.request.is_restart ? Miss::restart
         : priced.changed_model      ? Miss::model
         : priced.was_idle           ? Miss::idle
                                     : Miss::other;
}

} // namespace

// The usage says how much the context has grown, and the transcript what it has grown by.
BySource Account::additions_of(const Priced& priced) {
  const Request& request = priced.request;
  if (request.is_restart) {
    held_ = {};
    offers_.clear();
  }
  shrink_to(request.size(), held_);
  const double growth = std::max(request.size() - sum_of(held_), 0.0);
  BySource added{};
  std::ranges::transform(request.characters, added.begin(),
                         [&](double characters) { return priced.tokens(characters); });
  shrink_to(growth, added);
  const double rest = std::max(growth - sum_of(added), 0.0);
  if (request.is_restart) {
    system_tokens_ = priced.is_first ? rest : system_tokens_;
    added[source::system] = std::min(rest, system_tokens_);
    added[source::summaries] = rest - added[source::system];
  } else {
    // The last reply may have had thoughts that the transcript leaves out.
    const double thoughts = std::min(rest, last_output_);
    added[source::answers] += thoughts;
    added[source::unexplained] = rest - thoughts;
  }
  return added;
}

// What is new is the first to miss the cache.
void Account::charge_sources(const Priced& priced, const BySource& added, Totals& totals) const {
  const Request& request = priced.request;
  const double new_tokens = sum_of(added);
  const double uncached = std::min(new_tokens, request.uncached());
  const double new_cost =
      uncached * request.new_price() + (new_tokens - uncached) * bill::cache_read;
  const double new_price = new_cost / std::max(new_tokens, 1.0);
  const double old_price = (request.input_cost() - new_cost) / std::max(sum_of(held_), 1.0);
  for (size_t each = 0; each < source::count; ++each) {
    totals.by_source.at(each) += added.at(each) * new_price + held_.at(each) * old_price;
  }
  totals.by_source[source::output] += bill::output * priced.output;
  for (const auto& [carried, tokens] : offers_) {
    carried->add(tokens * (request.is_restart ? new_price : old_price));
    carried->most_tokens = std::max(carried->most_tokens, tokens);
  }
}

void Account::charge(const Priced& priced, Totals& totals) {
  const Request& request = priced.request;
  totals.sessions += !std::exchange(is_counted_, true) && !speaker_.is_subagent ? 1 : 0;
  totals.subagent_requests += speaker_.is_subagent ? 1 : 0;
  totals.whole.add(priced.cost());
  totals.by_agent[speaker_.agent].add(priced.cost());
  const auto size_class =
      std::ranges::lower_bound(size_classes, static_cast<int64_t>(request.size()));
  totals.by_size.at(static_cast<size_t>(size_class - size_classes.begin())).add(priced.cost());
  if (request.missed_cache()) {
    totals.misses.at(static_cast<size_t>(cause_of(priced))).add(request.uncached_cost());
  }
  add_figure(totals.measured.input, request.usage.input);
  add_figure(totals.measured.cache_read, request.usage.cache_read);
  add_figure(totals.measured.cache_write, request.usage.cache_write);
  add_figure(totals.measured.output, request.usage.output);
  totals.unlogged_output += priced.output - static_cast<double>(request.usage.output.value_or(0));
}

// A request that is not billed still moves each simulation on.
void Account::compare(const Priced& priced, Totals& totals) {
  const auto saved = [&](auto& setting) {
    const double cost = setting.cost_of(priced);
    return priced.request.is_billed ? priced.cost() - cost : 0;
  };
  totals.saved_by_limit.low += saved(cautious_limit_);
  totals.saved_by_limit.high += saved(hopeful_limit_);
  if (speaker_.can_trim) {
    totals.saved_by_trim.low += saved(cautious_trim_);
    totals.saved_by_trim.high += saved(hopeful_trim_);
  }
}

void Account::add(const Request& request, double characters_per_token, Totals& totals) {
  Priced priced{
      .request = request, .characters_per_token = characters_per_token, .is_first = !last_};
  // Some versions of an agent log the count before the reply has ended.
  const double shown_output = priced.tokens(request.output_characters);
  priced.output = std::max(static_cast<double>(request.usage.output.value_or(0)), shown_output);
  if (last_) {
    priced.changed_model = request.usage.model != last_->usage.model;
    priced.was_idle =
        request.usage.time - last_->usage.time > (last_->caches_for_an_hour() ? 60 : 5) * minute_ms;
  }
  const BySource added = additions_of(priced);
  for (const Offer& offer : request.offers) {
    const auto of =
        offer.kind == steps::subject::instructions ? source::instructions : source::listings;
    offers_[&totals.offered[{speaker_.agent, offer.kind, offer.name}]] +=
        added.at(of) * static_cast<double>(offer.characters) /
        std::max(request.characters.at(of), 1.0);
  }
  if (request.is_billed) {
    charge(priced, totals);
    charge_sources(priced, added, totals);
  }
  compare(priced, totals);
  std::ranges::transform(held_, added, held_.begin(), std::plus());
  last_ = Request{.usage = request.usage};
  last_output_ = priced.output - shown_output;
}

} // namespace wolf::audit
