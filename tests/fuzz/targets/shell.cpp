#include "fuzz/target.hpp"
#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/plain_writes.hpp"

namespace wolf::fuzz {
namespace {

void check_quoting(std::string_view input) {
  const std::string script = "echo '" + text::replace_all(input, "'", R"('\'')") + "'; rm x";
  if (script.size() > shell::longest_parsed || !is_clean(input)) {
    return;
  }
  const std::vector<shell::Command> commands = shell::parse(script);
  require(commands.size() == 2, "quoted text is no command, and hides none");
  require(commands[0].words == std::vector<std::string>{"echo", std::string(input)},
          "quoted text is one word");
}

} // namespace

void check(std::string_view input) {
  const cerebrum::Script script(input);
  for (const shell::Command& command : script.commands) {
    const std::span<const std::string> words = shell::program_words(command);
    require(words.empty() || &words.back() == &command.words.back(), "a program keeps its words");
  }
  if (const std::optional<shell::PlainRead> read = shell::plain_read(input)) {
    require(script.commands.size() == 1 && !read->path.empty(), "a plain read is one command");
    require(read->last_line == 0 || read->first_line <= read->last_line, "a range runs forwards");
  }
  for (const shell::PlainWrite& write : shell::plain_writes(input)) {
    require(!write.path.empty(), "a write names its file");
  }
  cerebrum::ForbiddenCommand(head_and_rest(input).first).is_run_by(script);
  check_quoting(input);
}

} // namespace wolf::fuzz
