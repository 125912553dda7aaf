// What was kept out of a session's context, and how much of it the model then asked for.
#pragma once

#include "contracts/host_topics.hpp"
#include "contracts/ledger.hpp"
#include "contracts/usage.hpp"
#include "modules/ledger/account.hpp"

#include <openwolf/session.hpp>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace wolf::ledger {

using Delivery = Logged<host::DeliveryRecord>;
using ActorAndPath = std::pair<std::string, std::string>;

// In tokens. contracts/agent.hpp describes each.
struct Framing {
  int64_t note = 0;
  int64_t refusal = 0;
  int64_t replacement = 0;
  int64_t file_call = 0;
  int64_t range = 0;
  int64_t shell_call = 0;
};

// What became of one withheld read or one shortened result.
struct Saving {
  uint64_t position = 0; // Of its delivery in the session's log.
  std::string module;
  Moment moment;
  int64_t saved = 0;   // At the time.
  int64_t fetched = 0; // Since then.
  bool undone = false;

  int64_t avoided() const { return undone || fetched > saved ? 0 : saved - fetched; }
};

// Takes a log's records in their order, and adds to `account`.
class Savings {
public:
  Savings(const Framing& framing, Account& account) : framing_(framing), account_(account) {}

  // `is_repeat` if the actor had the file, and else it got something like an outline.
  void withhold(const Delivery& delivery, bool is_repeat);
  void replace(const Delivery& delivery);
  void note_cut(const std::string& module, const Logged<usage::Cut>& cut);
  void note_fetch(const std::string& module, const Logged<usage::Fetched>& record);

  void read(const ActorAndPath& file, int64_t tokens, bool is_whole);
  void write(const ActorAndPath& file);
  // A command that names the file has printed something.
  void print(const ActorAndPath& file, int64_t tokens);
  // For the files that a command names in other ways: after `cd`, in a script, or by a wildcard.
  void run(const std::string& actor, std::string_view command);

  // Call it once, after the last record.
  std::vector<Balance::Outcome> settle();

private:
  using ModuleAndCall = std::pair<std::string, std::string>;

  struct Withholding {
    Saving saving;
    bool is_repeat = false;
  };

  struct Replacement {
    Saving saving;
    int64_t original = 0; // To fetch more than this would have taken a further call without us too.
    std::string actor;
    std::vector<std::string> files; // Those of which it left something out.
  };

  void undo_cuts_of(const ActorAndPath& file);
  void fetch_withheld(const ActorAndPath& file, int64_t tokens, int64_t call, bool is_slice);

  Framing framing_;
  Account& account_;
  std::vector<Withholding> withholdings_;
  std::map<ActorAndPath, size_t> withholding_of_file_;
  std::vector<Replacement> replacements_;
  std::map<ModuleAndCall, size_t> replacement_of_call_;
  std::map<ModuleAndCall, size_t> replacement_of_cut_; // Not every agent names its calls.
  std::map<ModuleAndCall, Logged<usage::Cut>> cuts_;   // Each comes just before its delivery.
};

} // namespace wolf::ledger
