// The rules with `after` and `run`: which commands are owed, and what may not happen until they
// have passed. A debt outlasts its session, since the commit often comes in the next one.
#pragma once

#include "contracts/changes.hpp"
#include "contracts/fields.hpp"
#include "modules/rules/cerebrum/covered_paths.hpp"

#include <openwolf/module.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace wolf::cerebrum {

struct Owed {
  Json rule;
  std::string command;
  std::string path;      // A file whose change calls for it.
  std::string remark;    // Why the last run of it does not count, as a sentence after a space.
  std::string blocked{}; // "git commit" or "git push".
};

class OwedRuns {
public:
  // `rules` come from Rulebook::call_rules.
  OwedRuns(const Host& host, const Json& rules, const Event& event);

  bool empty() const { return duties_.empty(); }
  // Before a call: whether its end can change what is owed.
  bool is_moved_by(const std::vector<File>& files);
  bool is_moved_by(const std::vector<shell::Command>& commands, const std::vector<Step>& steps);
  // What would still be owed when the script commits or pushes.
  std::vector<Owed> unmet_in(const std::vector<shell::Command>& commands,
                             const std::vector<Step>& steps);

  // After a call.
  void record(const std::vector<File>& files);
  void record(const std::vector<shell::Command>& commands, const std::vector<Step>& steps);
  // Changes may be found only after the command that they call for has passed.
  void record_found(const std::vector<JudgeChanges::File>& changes);
  // What this session's changes call for. Each is given once, until its command has passed.
  std::vector<Owed> take_untold();

private:
  struct Duty {
    Json rule;
    std::string command;
    std::string key;
  };
  struct Account {
    std::string path{}; // Empty while nothing is owed.
    std::string session{};
    std::string head{};
    bool told = false;
    int64_t time = 0;      // Of the last change or pass.
    uint64_t position = 0; // Of that moment in the log of `session`.
    WOLF_FIELDS(path, session, head, told, time, position)
  };
  using Accounts = std::map<std::string, Account>;
  struct Outcome {
    std::string changed{};
    bool passed = false;
  };

  Outcome outcome_before(size_t next, const Duty& duty, const std::vector<shell::Command>& commands,
                         const std::vector<Step>& steps);
  std::string remark_on_last_run(const Duty& duty) const;
  bool is_own_tree(const std::string& folder) const;
  std::string changed_earlier(const Duty& duty);
  std::string changed_unseen(const Duty& duty, int64_t since);
  void settle(const Duty& duty, const Outcome& outcome) const;
  Accounts accounts() const;
  template <class Update> void update_accounts(Update update) const;

  Host host_;
  const Event& event_;
  Coverage coverage_;
  std::vector<Duty> duties_;
  std::optional<std::vector<std::string>> uncommitted_;
};

} // namespace wolf::cerebrum
