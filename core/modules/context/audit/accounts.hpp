// Prices the requests of a context, and adds them to the totals.
#pragma once

#include "contracts/audit.hpp"
#include "modules/context/audit/what_if.hpp"

#include <map>
#include <set>
#include <tuple>

namespace wolf::audit {

// The largest context of each class but the last.
inline constexpr std::array<int64_t, 4> size_classes = {50'000, 100'000, 200'000, 400'000};

enum class Miss : uint8_t { idle, model, restart, start, other, count };

struct Spent {
  void add(double more) {
    cost += more;
    ++requests;
  }

  double cost = 0;
  int64_t requests = 0;
};

struct Carried : Spent {
  double most_tokens = 0;
};

using Named = std::tuple<std::string, std::string, std::string>; // An agent, a kind and a name.

// Costs are in uncached input tokens.
struct Totals {
  Spent whole;
  int64_t sessions = 0;
  int64_t subagent_requests = 0;
  int64_t malformed_lines = 0;
  Measured measured;
  double unlogged_output = 0;
  std::map<std::string, Spent> by_agent;
  BySource by_source{};
  std::array<Spent, size_classes.size() + 1> by_size{};
  std::array<Spent, static_cast<size_t>(Miss::count)> misses{};
  std::map<Named, Carried> offered;
  std::set<Named> used;
  Range saved_by_limit; // The cautious and the hopeful figure.
  Range saved_by_trim;
  std::vector<std::string> problems;
};

struct Speaker {
  std::string agent;
  bool can_trim = false;
  bool is_subagent = false;
};

class Account {
public:
  static constexpr WithLimit cautious_limit{.kept = 60'000, .recovery_requests = 20};
  static constexpr WithLimit hopeful_limit{.kept = 30'000, .recovery_requests = 5};
  static constexpr double cautious_refetch = 0.25;

  explicit Account(Speaker speaker) : speaker_(std::move(speaker)) {}

  void add(const Request& request, double characters_per_token, Totals& totals);

private:
  BySource additions_of(const Priced& priced);
  void charge_sources(const Priced& priced, const BySource& added, Totals& totals) const;
  void charge(const Priced& priced, Totals& totals);
  void compare(const Priced& priced, Totals& totals);

  Speaker speaker_;
  std::optional<Request> last_; // Only its usage.
  double last_output_ = 0;
  bool is_counted_ = false;
  double system_tokens_ = 0;
  BySource held_{};                   // The tokens in the context.
  std::map<Carried*, double> offers_; // Those among them, by their place in the totals.
  WithLimit cautious_limit_ = cautious_limit;
  WithLimit hopeful_limit_ = hopeful_limit;
  WithTrim cautious_trim_{cautious_refetch};
  WithTrim hopeful_trim_{0};
};

} // namespace wolf::audit
