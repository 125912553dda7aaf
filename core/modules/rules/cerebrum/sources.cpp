#include "modules/rules/cerebrum/sources.hpp"

#include "formats/salvage.hpp"
#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "util/platform/text_files.hpp"
#include "util/shell/commands.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {

using knowledge::CheckKind;

knowledge::Cerebrum load_cerebrum(const Host& host) {
  return knowledge::read_cerebrum(host.notes().read(knowledge::cerebrum_file).value_or(""));
}

BugLog load_bugs(const Host& host) {
  BugLog log;
  try {
    const std::string path = host.notes().locate(knowledge::buglog_file);
    const knowledge::SoundLog sound =
        knowledge::sound_buglog(platform::read_text(path).value_or("[]"), knowledge::buglog_file);
    log.authored = knowledge::read_buglog(sound.json,
                                          [&](std::string_view text) { return host.redact(text); });
    log.problem = sound.damage;
  } catch (const Error& error) {
    log.problem = error.what();
  }
  log.total = log.authored.size();
  std::erase_if(log.authored, [](const knowledge::Bug& bug) { return bug.guessed; });
  std::ranges::stable_sort(log.authored, {}, &knowledge::Bug::time);
  std::ranges::reverse(log.authored);
  return log;
}

bool is_enforced(const knowledge::Entry& entry) {
  return entry.section == knowledge::Section::do_not_repeat && any_forbids(entry.checks);
}

bool is_in_force(const Host& host, const knowledge::Entry& entry) {
  return is_enforced(entry) && enforces(host) &&
         holds_in_project(host, places_in(entry.checks, CheckKind::folder)) &&
         std::ranges::any_of(entry.checks, [&](const knowledge::Check& check) {
           return forbids(check.kind) && fault_of(host, check).empty();
         });
}

std::string fault_of(const Host& host, const knowledge::Check& check) {
  if (check.pattern.empty()) {
    return "a pattern is missing or cannot be read; put each between backticks";
  }
  if (names_files(check.kind) && single_globs(check.pattern).empty()) {
    return "it names no files, or its braces do not pair up; write it like src/**/*.{js,ts}";
  }
  if (check.kind == CheckKind::command && !ForbiddenCommand(check.pattern).is_valid()) {
    return "it names no program or flag; give one, such as \"git push --force\"";
  }
  if (check.kind == CheckKind::run && shell::parse(check.pattern).empty()) {
    return "it names no program; give one, such as \"npm test\"";
  }
  try {
    if (check.kind == CheckKind::regex && host.regex(check.pattern).find("")) {
      return "it matches empty text; make it match at least one character";
    }
  } catch (const Error& error) {
    // The cause ends in the pattern, whose bare tag the privacy filter would take for a block.
    const std::string_view cause = error.what();
    return text::format(
        "{}; correct it, or forbid it as a literal",
        text::contains(cause, "<") ? cause.substr(0, cause.rfind(": ", cause.find('<'))) : cause);
  }
  return {};
}

std::string written(const std::vector<knowledge::Check>& checks) {
  std::vector<std::string> parts;
  for (const knowledge::Check& check : checks) {
    parts.push_back(knowledge::written(check));
  }
  return text::join(parts, "; ");
}

} // namespace wolf::cerebrum
