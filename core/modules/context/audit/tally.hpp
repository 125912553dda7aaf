// Joins the steps of transcripts into requests, and has each priced once. What it holds meanwhile
// has a bound, however long they are.
#pragma once

#include "contracts/steps.hpp"
#include "modules/context/audit/accounts.hpp"
#include "modules/context/audit/ratios.hpp"
#include "modules/context/audit/recent.hpp"

#include <memory>

namespace wolf::audit {

// The main conversation of a transcript, or a subagent's.
struct Context {
  struct Call {
    source::Source source = source::tools;
    bool can_be_trimmed = false;
    size_t file = 0;
  };

  std::shared_ptr<Account> account;
  size_t number = 0;
  size_t last_step = 0;
  std::optional<Request> open{}; // Lines of its reply may still come.
  Request next{.is_restart = true};
  int64_t result_characters = 0;                 // In `next`.
  std::unordered_map<std::string, Call> calls{}; // Those that wait for their result.
  bool is_repeating = false;                     // The last reply was an earlier one again.
};

struct Transcript {
  Speaker speaker;
  std::map<std::string, Context> contexts{};
};

class Tally {
public:
  // Earlier requests only fill their context.
  explicit Tally(int64_t since) : since_(since) {}

  void add(Transcript& transcript, const steps::Step& step);
  void end(Transcript& transcript);
  // Prices the requests that still wait.
  void finish() { price_all_but(0); }

  Totals totals;

private:
  Context& context_of(Transcript& transcript, const std::string& name);
  void add_reply(Context& context, const usage::Usage& usage);
  void close(Context& context);
  void price_all_but(size_t waiting);

  int64_t since_;
  Recent steps_;   // Within their context.
  Recent replies_; // Forks and subagents copy them to other transcripts.
  Ratios ratios_;
  std::deque<std::pair<std::shared_ptr<Account>, Request>> waiting_;
  size_t step_count_ = 0;
};

} // namespace wolf::audit
