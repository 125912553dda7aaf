#include "adapters/claude/filtered_command.hpp"

#include "lib/text/strings.hpp"

namespace wolf::claude {
namespace {

constexpr std::string_view failure = "Exit code ";
constexpr std::string_view on_same_line = " || echo \"Exit code $?\"";
// After a comment, a here-document or a final separator, nothing can follow on the same line.
constexpr std::string_view on_next_line = "\necho \"Exit code $?\" || true";

} // namespace

std::string never_failing(std::string_view command) {
  command = text::trim_end(command);
  const bool is_open = !command.ends_with(';') && !command.ends_with('&') &&
                       !text::contains(command, "<<") &&
                       !text::contains(command.substr(command.rfind('\n') + 1), " #");
  return std::string(command).append(is_open ? on_same_line : on_next_line);
}

void undo_never_failing(OwnedEvent& event) {
  for (const std::string_view end : {on_same_line, on_next_line}) {
    if (event.kind == EventKind::after_shell && event.command.ends_with(end)) {
      event.command.resize(event.command.size() - end.size());
      const std::string_view output = text::trim_end(event.output);
      const std::string_view last = output.substr(output.rfind('\n') + 1);
      event.failed |= last.starts_with(failure) && last.substr(failure.size()) != "0";
    }
  }
}

} // namespace wolf::claude
