#include "modules/rules/cerebrum/owed_runs.hpp"

#include "contracts/host_topics.hpp"
#include "modules/rules/cerebrum/changed_operands.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/required_command.hpp"
#include "util/git/command.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <ranges>

namespace wolf::cerebrum {
namespace {

constexpr std::string_view accounts_file = "state/cerebrum-runs.json";
constexpr int64_t accounts_last_ms = 30LL * 24 * 60 * 60 * 1000;
// About 40,000 files. Beyond that, `git status` could cost the hook its deadline.
constexpr uint64_t largest_index = 4U << 20U;
// A result that is cut although it is shorter than this was not waited for.
constexpr size_t shortest_cut_output = 1000;

// "git commit" or "git push"; empty for any other command.
std::string publishing_in(const shell::Command& command) {
  const std::span<const std::string> words = git_call(shell::program_words(command)).words;
  const bool only_asks = std::ranges::any_of(
      words, [](const std::string& word) { return text::is_listed(word, "--dry-run --help -h"); });
  return !words.empty() && text::is_listed(words[0], "commit push") && !only_asks
             ? "git " + words[0]
             : "";
}

std::string head_of(const Host& host) {
  return git::head_of(host.project_root()).value_or(git::Head()).commit;
}

// Absolute paths.
std::vector<std::string> uncommitted_in(const std::string& root) {
  const std::optional<std::string> tree = git::tree_holding(root);
  if (!tree || platform::file_info(git::folders_of(*tree).own + "/index")
                       .value_or(platform::FileInfo())
                       .size > largest_index) {
    return {};
  }
  // To compare a file, git would run the filter that the repository's config names for it.
  const std::string filters =
      git::output_in(root, {"config", "-z", "--name-only", "--get-regexp", "^filter\\."})
          .value_or("");
  if (text::contains(filters, "=")) {
    return {}; // No option can override such a key.
  }
  std::vector<std::string> arguments;
  for (const std::string_view key : text::split(filters, '\0')) {
    if (!key.empty()) {
      arguments.insert(arguments.end(), {"-c", std::string(key) + "="});
    }
  }
  arguments.insert(arguments.end(),
                   {"--no-optional-locks", "status", "--porcelain", "-z", "--no-renames",
                    "--untracked-files=all", "--ignore-submodules", "."});
  const std::string status = git::output_in(root, arguments).value_or("");
  std::vector<std::string> paths;
  for (const std::string_view entry : text::split(status, '\0')) {
    if (entry.size() > 3) {
      paths.push_back(platform::join_path(*tree, entry.substr(3)));
    }
  }
  return paths;
}

// For a deleted file, that of the nearest folder that is left.
int64_t time_of_change(std::string path) {
  while (path.size() > 1 && !platform::link_info(path)) {
    path = platform::parent_of(path);
  }
  return platform::link_info(path).value_or(platform::FileInfo()).changed_ns / 1'000'000;
}

// Why the script's last run of `required` before `next` is no pass. None if it has no such run.
std::optional<std::string> remark_on(std::string_view required,
                                     const std::vector<shell::Command>& commands, size_t next,
                                     std::string_view subject) {
  std::vector<Stretch> runs = runs_of(required, commands);
  std::erase_if(runs, [&](Stretch run) { return run.last >= next; });
  if (runs.empty()) {
    return std::nullopt;
  }
  return must_pass(commands, runs.back(), next)
             ? ""
             : text::format(" {} does not count: {}.", subject,
                            what_hides_status(commands, runs.back()));
}

} // namespace

OwedRuns::OwedRuns(const Host& host, const Json& rules, const Event& event)
    : host_(host), event_(event), coverage_(host) {
  for (const Json& rule : rules.items()) {
    for (const std::string& command : rule["runs"].strings()) {
      if (holds_in_project(host, rule["folders"].strings())) {
        // Worktrees may share the file.
        duties_.push_back(
            {rule, command,
             text::content_hash(host.project_root() + rule["globs"].dump() + command)});
      }
    }
  }
}

bool OwedRuns::is_moved_by(const std::vector<File>& files) {
  return std::ranges::any_of(
      duties_, [&](const Duty& duty) { return coverage_.among(duty.rule, files).has_value(); });
}

bool OwedRuns::is_moved_by(const std::vector<shell::Command>& commands,
                           const std::vector<Step>& steps) {
  return std::ranges::any_of(duties_, [&](const Duty& duty) {
    const Outcome outcome = outcome_before(commands.size(), duty, commands, steps);
    return outcome.passed || !outcome.changed.empty();
  });
}

std::vector<Owed> OwedRuns::unmet_in(const std::vector<shell::Command>& commands,
                                     const std::vector<Step>& steps) {
  constexpr int most_checked = 8;
  std::vector<Owed> unmet;
  int checked = 0;
  for (size_t at = 0; at < commands.size() && unmet.empty() && checked < most_checked; ++at) {
    const std::string blocked = publishing_in(commands[at]);
    if (blocked.empty() || !steps[at].folder || !is_own_tree(*steps[at].folder)) {
      continue;
    }
    ++checked;
    for (const Duty& duty : duties_) {
      const auto [changed, passed] = outcome_before(at, duty, commands, steps);
      const std::string path = passed ? "" : changed.empty() ? changed_earlier(duty) : changed;
      if (!path.empty()) {
        const auto remark = remark_on(duty.command, commands, at, "The run in this command");
        unmet.push_back(
            {duty.rule, duty.command, path, remark ? *remark : remark_on_last_run(duty), blocked});
      }
    }
  }
  return unmet;
}

void OwedRuns::record(const std::vector<File>& files) {
  for (const Duty& duty : duties_) {
    const std::optional<std::string> path = coverage_.among(duty.rule, files);
    if (path && is_own_tree(platform::join_path(host_.project_root(), *path))) {
      settle(duty, {.changed = *path});
    }
  }
}

void OwedRuns::record(const std::vector<shell::Command>& commands, const std::vector<Step>& steps) {
  const bool is_unfinished = event_.truncated && event_.output.size() < shortest_cut_output;
  for (const Duty& duty : duties_) {
    Outcome outcome = outcome_before(commands.size(), duty, commands, steps);
    outcome.passed &= !event_.failed && !is_unfinished;
    if (outcome.passed || !outcome.changed.empty()) {
      settle(duty, outcome);
    }
  }
}

void OwedRuns::record_found(const std::vector<JudgeChanges::File>& changes) {
  for (const Duty& duty : duties_) {
    const int64_t since = accounts()[duty.key].time;
    std::vector<File> later;
    for (const JudgeChanges::File& change : changes) {
      if (change.time > since) {
        later.push_back({.path = change.path, .previous_path = change.previous_path});
      }
    }
    if (const std::optional<std::string> path = coverage_.among(duty.rule, later)) {
      settle(duty, {.changed = *path});
    }
  }
}

std::vector<Owed> OwedRuns::take_untold() {
  Accounts known = accounts();
  std::vector<Owed> untold;
  for (const Duty& duty : duties_) {
    const Account& account = known[duty.key];
    if (!account.path.empty() && account.session == event_.session && !account.told) {
      // This throws if it cannot be kept, so the agent is never told again and again.
      update_accounts([&](Accounts& accounts) { accounts[duty.key].told = true; });
      untold.push_back({duty.rule, duty.command, account.path, remark_on_last_run(duty)});
    }
  }
  return untold;
}

// The last change that the commands before `next` make, and whether a pass must follow it.
OwedRuns::Outcome OwedRuns::outcome_before(size_t next, const Duty& duty,
                                           const std::vector<shell::Command>& commands,
                                           const std::vector<Step>& steps) {
  constexpr size_t most_runs = 8;
  const std::string root = host_.project_root();
  Outcome outcome;
  size_t changed_at = next;
  while (changed_at > 0 && outcome.changed.empty()) {
    const auto path = coverage_.among(duty.rule, steps[--changed_at].targets);
    outcome.changed = path && is_own_tree(platform::join_path(root, *path)) ? *path : "";
  }
  std::vector<Stretch> runs = runs_of(duty.command, commands);
  std::erase_if(runs, [&](Stretch run) { return run.last < changed_at || run.last >= next; });
  runs.erase(runs.begin(), runs.end() - std::min<ptrdiff_t>(std::ssize(runs), most_runs));
  outcome.passed = std::ranges::any_of(runs, [&](Stretch run) {
    const std::string folder = platform::real_path(steps[run.first].folder.value_or(root));
    return (platform::relative_to(root, folder) || platform::relative_to(folder, root)) &&
           is_own_tree(folder) && must_pass(commands, run, next);
  });
  return outcome;
}

// The agent has seen the tests pass in what a pipe printed, and would not know what is missing.
std::string OwedRuns::remark_on_last_run(const Duty& duty) const {
  const Account account = accounts()[duty.key];
  const auto ends = find_all<host::EventRecord>(
      host_.session(), {.key = name_of(EventKind::after_shell),
                        .after = account.session == event_.session ? account.position : 0});
  for (const auto& end : std::views::reverse(ends)) {
    if (end.time < account.time) {
      break;
    }
    const std::vector<shell::Command> commands = shell::parse_with_launchers(end.data.command);
    if (const auto remark = remark_on(duty.command, commands, commands.size(), "Your last run")) {
      return remark->empty() && end.data.failed ? " The last command that ran it failed." : *remark;
    }
  }
  return "";
}

// Not a worktree or another repository, which may lie inside the project.
bool OwedRuns::is_own_tree(const std::string& folder) const {
  return git::tree_holding(platform::real_path(folder)) == git::tree_holding(host_.project_root());
}

std::string OwedRuns::changed_earlier(const Duty& duty) {
  const Account account = accounts()[duty.key];
  const bool is_current = account.session == event_.session || account.head == head_of(host_);
  if (!account.path.empty() && is_current) {
    return account.path;
  }
  // What had changed before the session began is not the agent's doing.
  std::vector<Record> log = host_.session().find(
      {.topic = host::EventRecord::topic, .key = name_of(EventKind::session_start)});
  log = log.empty() ? host_.session().find({}) : log;
  return log.empty() ? "" : changed_unseen(duty, std::max(account.time, log.front().time));
}

// A script or a generator does not name the files that it changes. What a checkout or a pull has
// changed is committed, and does not count.
std::string OwedRuns::changed_unseen(const Duty& duty, int64_t since) {
  if (!uncommitted_) {
    uncommitted_ = uncommitted_in(host_.project_root());
  }
  for (const std::string& file : *uncommitted_) {
    const std::string path = platform::relative_to(host_.project_root(), file).value_or("");
    if (time_of_change(file) > since && covers_path(host_, duty.rule, path)) {
      return path;
    }
  }
  return "";
}

void OwedRuns::settle(const Duty& duty, const Outcome& outcome) const {
  const auto last = find_last<host::EventRecord>(host_.session());
  update_accounts([&](Accounts& accounts) {
    Account& account = accounts[duty.key];
    account = {.path = outcome.passed ? "" : outcome.changed,
               .session = std::string(event_.session),
               .head = head_of(host_),
               .told = account.told && !outcome.passed && account.session == event_.session,
               .time = platform::now_ms(),
               .position = last ? last->position : 0};
  });
}

// If the file is damaged, git still tells what has changed.
OwedRuns::Accounts OwedRuns::accounts() const {
  try {
    return from_wire<Accounts>(
        Json::parse(platform::read_file(host_.notes().locate(accounts_file)).value_or("{}")));
  } catch (const Error&) {
    return {};
  }
}

template <class Update> void OwedRuns::update_accounts(Update update) const {
  host_.notes().edit(accounts_file,
                     [&](auto /*current*/) {
                       Accounts known = accounts();
                       update(known);
                       std::erase_if(known, [](const auto& each) {
                         return each.second.time < platform::now_ms() - accounts_last_ms;
                       });
                       return std::optional(to_wire(known).dump());
                     },
                     {.verbatim = true, .derived = true});
}

} // namespace wolf::cerebrum
