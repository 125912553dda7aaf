#include "modules/rules/cerebrum/services.hpp"

#include "contracts/awaited.hpp"
#include "contracts/host.hpp"
#include "modules/rules/cerebrum/file_notes.hpp"
#include "modules/rules/cerebrum/firings.hpp"
#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "modules/rules/cerebrum/owed_runs.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/problems.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/rulebook.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/wider_notes.hpp"
#include "modules/rules/cerebrum/write_guard.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <ranges>

namespace wolf::cerebrum {
namespace {

using knowledge::as_code_span;

constexpr size_t most_reasons = 5;
constexpr size_t most_warnings = 3;

std::string cited(const Json& rule) {
  return text::format("project rule {} (.wolf/cerebrum.md): {}", rule["id"].view(),
                      rule["text"].view());
}

struct Reason {
  Json rule;
  std::string what;
  std::string vaguely; // For a private rule, whose pattern is not shown.
  std::string advice{};
};

std::string worded(const Reason& reason) {
  const auto& [rule, what, vaguely, advice] = reason;
  return is_private(rule) ? private_denial(vaguely, rule)
                          : text::format("{} is forbidden by {}{}", what, cited(rule), advice);
}

// Where the agent cannot stop the call, the model should still learn of the breach.
void refuse(const Host& host, const std::vector<Reason>& all, const Event& event, Reply& reply) {
  std::vector<std::string> reasons;
  Refused refused{.denied = event.can.deny};
  for (const Reason& reason : all | std::views::take(most_reasons)) {
    reasons.push_back(worded(reason));
    if (!is_private(reason.rule)) {
      refused.ids.push_back(reason.rule["id"].string());
    }
  }
  if (const size_t count = all.size(); count > most_reasons) {
    reasons.push_back(
        text::format("And {} more; `openwolf rules` lists them.", count - most_reasons));
  }
  if (event.can.deny) {
    reply.deny(text::join(reasons, "\n"));
  } else {
    reply.note(text::join(reasons, "\n"), {.priority = 90});
  }
  try {
    append(host.session(), "", refused);
  } catch (const Error&) {
    // The rule holds even if .wolf/ is read-only.
  }
}

// `changed` gives the first path that a rule covers.
template <class Changed>
void add_protected(const Json& rules, const Changed& changed, std::vector<Reason>& reasons) {
  for (const Json& rule : rules.items()) {
    if (const auto path = rule["protects"].boolean() ? changed(rule) : std::nullopt) {
      reasons.push_back({rule, "Changing " + *path, "Changing " + *path});
    }
  }
}

void add_protected_targets(const Host& host, const Json& rules, const std::vector<Step>& steps,
                           std::vector<Reason>& reasons) {
  std::vector<Target> targets;
  for (const Step& step : steps) {
    targets.insert(targets.end(), step.targets.begin(), step.targets.end());
  }
  Coverage coverage(host);
  add_protected(
      rules, [&](const Json& rule) { return coverage.among(rule, targets); }, reasons);
}

void await_end(const Host& host, const Event& event) {
  try {
    append(host.session(), event.call_id, Awaited{.folder = std::string(event.cwd)});
  } catch (const Error&) {
    // Git still tells of the change when the commit comes.
  }
}

std::string folder_or_root(const Host& host, std::string_view folder) {
  return platform::is_absolute(folder) ? std::string(folder) : host.project_root();
}

// An agent can leave such a shell open and type into it, for which no hook fires.
bool opens_shell(const std::vector<shell::Command>& commands) {
  if (commands.empty() || commands.back().redirected || commands.back().input ||
      !commands.back().launcher.empty() || (commands.size() > 1 && commands.end()[-2].piped)) {
    return false;
  }
  const std::span<const std::string> words = shell::program_words(commands.back());
  const auto is_mode = [](const std::string& word) {
    return text::is_listed(word, "-i -l -il -li -s -f --login --norc --noprofile --interactive");
  };
  return !words.empty() && !text::is_listed(commands.back().words[0], "command xargs") &&
         text::is_listed(shell::program_name(words[0]), "bash dash fish ksh sh zsh") &&
         std::ranges::all_of(words.subspan(1), is_mode);
}

void guard_shell(const Host& host, const Json& rules, const Event& event, Reply& reply) {
  if (rules.empty() || !enforces(host)) {
    return;
  }
  const Script script(event.command);
  std::vector<Reason> reasons;
  for (const Json& rule : rules.items()) {
    for (const std::string& command : rule["commands"].strings()) {
      if (ForbiddenCommand(command).is_run_by(script, rule["text"].view()) &&
          holds_in_project(host, rule["folders"].strings())) {
        reasons.push_back({rule, as_code_span(command), "This command"});
        break;
      }
    }
  }
  if (std::ranges::any_of(rules.items(), [](const Json& rule) { return rule.has("globs"); })) {
    const std::vector<Step> steps = steps_of(script.commands, folder_or_root(host, event.cwd));
    add_protected_targets(host, rules, steps, reasons);
    OwedRuns owed(host, rules, event);
    for (const Owed& each : owed.unmet_in(script.commands, steps)) {
      reasons.push_back(
          {each.rule, text::format("`{}` after a change to {}", each.blocked, each.path),
           "This command",
           text::format("\nFirst {} must pass.{} Run all of it in the foreground, alone or before "
                        "`&&`, with no pipe, `;` or `||` after it.",
                        as_code_span(each.command), each.remark)});
    }
    if (reasons.empty() && owed.is_moved_by(script.commands, steps)) {
      await_end(host, event);
    }
  }
  if (!reasons.empty()) {
    refuse(host, reasons, event, reply);
  } else if (event.can.deny && opens_shell(script.commands)) {
    reply.deny("What is typed into an open shell cannot be checked against `openwolf rules`. Run "
               "each command as a call of its own.");
  } else if (event.command.size() > shell::longest_parsed) {
    reply.note("Only the first MiB of this command was checked against `openwolf rules`.",
               {.priority = 75});
  }
}

// Gives the ids of the rules that it quoted.
std::vector<std::string> warn(const WriteReport& report, Reply& reply) {
  if (report.unchecked > 0) {
    reply.note(text::format(
                   "This write is too large to check in time; {} of `openwolf rules` did not run.",
                   text::counted(static_cast<int64_t>(report.unchecked), "check")),
               {.priority = 75});
  }
  std::vector<std::string> keys;
  std::vector<std::string> ids;
  for (const Breach& breach : report.warnings) {
    const std::string key =
        text::format("{}{} {}", warned_key, breach.rule["id"].view(), breach.path);
    if (keys.size() < most_warnings && std::ranges::find(keys, key) == keys.end()) {
      reply.note(text::format("This write adds {} to {}, against {}", as_code_span(breach.pattern),
                              breach.path, cited(breach.rule)),
                 {.priority = 70, .once = key});
      keys.push_back(key);
      ids.push_back(breach.rule["id"].string());
    }
  }
  return ids;
}

// Gives false if it refused the write.
bool guard_paths(const Host& host, const Json& rules, const Event& event, Reply& reply) {
  const Coverage coverage(host);
  std::vector<Reason> reasons;
  add_protected(
      rules, [&](const Json& rule) { return coverage.among(rule, event.files); }, reasons);
  if (!reasons.empty()) {
    refuse(host, reasons, event, reply);
  } else if (OwedRuns(host, rules, event).is_moved_by(event.files)) {
    await_end(host, event);
  }
  return reasons.empty();
}

void record_call(const Host& host, OwedRuns& owed, const Event& event) {
  if (event.kind == EventKind::after_write) {
    return owed.record(event.failed ? std::vector<File>() : event.files);
  }
  const std::vector<shell::Command> commands = shell::parse_with_launchers(event.command);
  const bool moves = std::ranges::any_of(
      commands, [](const shell::Command& command) { return command.words[0] == "cd"; });
  const auto start = moves && !event.call_id.empty()
                         ? find_last<Awaited>(host.session(), {.key = event.call_id})
                         : std::nullopt;
  owed.record(commands,
              steps_of(commands, folder_or_root(host, start ? start->data.folder : event.cwd)));
}

// Where the turn cannot be made to go on, the note comes with the next prompt.
void remind(OwedRuns& owed, const Event& event, Reply& reply) {
  std::vector<std::string> lines;
  for (const Owed& each : owed.take_untold()) {
    if (!is_private(each.rule)) {
      lines.push_back(text::format("{} has changed, and {} has not passed since.{} Run it, or say "
                                   "why not. It is required by {}",
                                   each.path, as_code_span(each.command), each.remark,
                                   cited(each.rule)));
    }
  }
  if (!lines.empty() && event.can.deny) {
    reply.deny(text::join(lines, "\n"));
  } else if (!lines.empty()) {
    reply.note(text::join(lines, "\n"), {.priority = 80});
  }
}

void follow_up(const Host& host, const Json& rules, const Event& event, Reply& reply) {
  OwedRuns owed(host, rules, event);
  if (owed.empty() || !enforces(host)) {
    return;
  }
  if (event.kind != EventKind::turn_end) {
    record_call(host, owed, event);
  } else if (event.actor.empty()) {
    remind(owed, event, reply);
  }
}

void guard_files(const Host& host, Rulebook& rulebook, const Event& event,
                 const std::vector<File>& files, Reply& reply) {
  const WriteReport report = event.kind == EventKind::before_write && enforces(host)
                                 ? check_write(host, rulebook.write_rules(), files)
                                 : WriteReport();
  std::vector<Reason> reasons;
  for (const auto& [rule, path, pattern] : report.denials) {
    reasons.push_back({rule, text::format("Adding {} to {}", as_code_span(pattern), path),
                       "Something that this adds to " + path});
  }
  if (!reasons.empty()) {
    return refuse(host, reasons, event, reply);
  }
  const std::vector<std::string> told = warn(report, reply);
  for (const File& file : files) {
    offer_file_notes(host, rulebook, file.path, told, reply);
  }
}

// The user hears of a larger one's problems with the first prompt.
constexpr uint64_t largest_note_checked_at_once = 16U << 10U;

void start_session(const Host& host) {
  if (call<host::Later>(host)) {
    return tell_problems(host, note_problems(host));
  }
  record_folder(host);
  tell_problems(host, note_problems(host, largest_note_checked_at_once));
  try {
    Rulebook rulebook(host);
    tell_problems(host, rulebook.problems());
    rulebook.save();
  } catch (const Error&) {
    // The first tool call reports that the rules cannot be read.
  }
}

} // namespace

JudgePaths::Reply judge_paths(const Host& host, const JudgePaths::Request& request) {
  std::vector<Reason> reasons;
  if (enforces(host)) {
    add_protected_targets(host, Rulebook(host).call_rules(),
                          steps_of(shell::parse_with_launchers(request.command), request.folder),
                          reasons);
  }
  return {reasons.empty() ? "" : worded(reasons.front())};
}

void answer_event(const Host& host, const Event& event, bool has_seen_command, Reply& reply) {
  if (event.kind == EventKind::session_start) {
    return start_session(host);
  }
  // The notes must be free to quote what they forbid, also those of a nested project.
  std::vector<File> files = event.files;
  std::erase_if(files, [](const File& file) {
    return file.path.starts_with(".wolf/") || text::contains(file.path, "/.wolf/");
  });
  if (event.kind == EventKind::before_read && files.empty()) {
    return;
  }
  Rulebook rulebook(host);
  if (event.kind == EventKind::before_shell) {
    guard_shell(host, rulebook.call_rules(), event, reply);
  } else if (event.kind != EventKind::before_read && event.kind != EventKind::before_write) {
    follow_up(host, rulebook.call_rules(), event, reply);
  } else if (event.kind == EventKind::before_read || has_seen_command || !enforces(host) ||
             guard_paths(host, rulebook.call_rules(), event, reply)) {
    guard_files(host, rulebook, event, files, reply);
  }
  if (event.kind == EventKind::before_shell) {
    offer_command_notes(host, rulebook, event.command, reply);
  }
  tell_problems(host, rulebook.problems());
  rulebook.save();
}

} // namespace wolf::cerebrum
