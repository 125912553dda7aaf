// Claude Code lets no hook change the output of a command that failed, so one that may print
// private text is made to report its failure in its output instead.
#include "adapters/claude/events.hpp"

#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::claude {
namespace {

// With `$?` in it, Claude Code would ask the user to approve a command that only reads.
constexpr std::string_view failure = "The command failed.";
constexpr std::string_view on_same_line = " || echo 'The command failed.'";
// After a here-document or a final &, nothing can follow on the same line.
constexpr std::string_view on_next_line = "\n[ $? = 0 ] || echo 'The command failed.'";

std::string_view without_last_comment(std::string_view command) {
  const std::vector<shell::Command> whole = shell::parse(command);
  for (size_t at = command.find('#', command.rfind('\n') + 1); at != command.npos;
       at = command.find('#', at + 1)) {
    if (at > 0 && text::is_space(command[at - 1]) &&
        std::ranges::equal(whole, shell::parse(command.substr(0, at)), {}, &shell::Command::words,
                           &shell::Command::words)) {
      return command.substr(0, at);
    }
  }
  return command;
}

} // namespace

std::string never_failing(std::string_view command) {
  command = text::trim_end(command);
  std::string_view open = text::trim_end(without_last_comment(command));
  open.remove_suffix(open.ends_with(';') && !open.ends_with("\\;") ? 1 : 0);
  const bool ends_in_comment = without_last_comment(open).size() < open.size();
  const bool can_continue = !open.ends_with('&') && !text::contains(open, "<<") && !ends_in_comment;
  return can_continue ? std::string(open).append(on_same_line)
                      : std::string(command).append(on_next_line);
}

bool may_end_early(std::string_view script) {
  const auto stops_on_error = [](const std::string& word) {
    return word == "errexit" || (word.starts_with('-') && text::contains(word, "e"));
  };
  return std::ranges::any_of(shell::parse(script), [&](const shell::Command& command) {
    const std::span<const std::string> words = shell::program_words(command);
    return !command.nested && !words.empty() &&
           (words[0] == "exit" ||
            (words[0] == "set" && std::ranges::any_of(words, stops_on_error)));
  });
}

void undo_never_failing(OwnedEvent& event) {
  for (const std::string_view end : {on_next_line, on_same_line}) {
    if (event.kind == EventKind::after_shell && event.command.ends_with(end)) {
      event.command.resize(event.command.size() - end.size());
      event.failed |= text::trim_end(event.output).ends_with(failure);
    }
  }
}

} // namespace wolf::claude
