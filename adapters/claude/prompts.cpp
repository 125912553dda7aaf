#include "adapters/claude/prompts.hpp"

#include "adapters/common/transcript/typed.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::claude {
namespace {

using transcript::content_of;

// Such a message is Claude Code's to its end, also after the tag has closed.
constexpr std::string_view own_openings =
    "<task-notification|<teammate-message|<local-command-|[Request interrupted by user|"
    "[SYSTEM NOTIFICATION|Another Claude session sent a message|"
    "This session is being continued from a previous conversation";

Prompt approved_plan(std::string_view rest) {
  constexpr std::string_view feedback = "\nUser feedback on this plan: ";
  const size_t said = rest.rfind(feedback);
  const size_t end = std::min({said, rest.rfind("\nIf you need specific details from before"),
                               rest.rfind("\nIf this plan can be broken down")});
  return {.typed = std::string(
              said == text::npos ? "" : text::trim(rest.substr(said + feedback.size()))),
          .plan = std::string(text::trim(rest.substr(0, end)))};
}

// One that starts with its name, such as /model, steers Claude Code and asks the model nothing.
std::string slash_command(std::string_view message) {
  const std::string_view arguments = text::trim(content_of(message, "command-args"));
  return message.starts_with("<command-name>") || arguments.empty()
             ? ""
             : text::format("{} {}", content_of(message, "command-name"), arguments);
}

} // namespace

Prompt read_prompt(std::string_view message) {
  constexpr std::string_view plan_opening = "Implement the following plan:\n";
  message = text::trim(message);
  if (text::starts_with_any(message, own_openings)) {
    return {};
  }
  if (message.starts_with("<command-")) {
    return {.typed = slash_command(message)};
  }
  if (message.starts_with("<bash-input>")) {
    return {.command = std::string(content_of(message, "bash-input"))};
  }
  const std::string words = transcript::without_wrappers(
      message, {"user-prompt-submit-hook", "bash-stdout", "bash-stderr", "ide_opened_file",
                "ide_selection", "ide_diagnostics"});
  return words.starts_with(plan_opening) ? approved_plan(words.substr(plan_opening.size()))
                                         : Prompt{.typed = words};
}

} // namespace wolf::claude
