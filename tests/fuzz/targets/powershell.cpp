#include "util/shell/powershell.hpp"

#include "fuzz/target.hpp"
#include "util/shell/commands.hpp"

namespace wolf::fuzz {

void check(std::string_view input) {
  const std::string line = shell::in_powershell(input);
  require(shell::powershell_in(line) == input, "a script comes back as it was carried");
  const std::string translated = shell::as_sh(input);
  require(!is_utf8(input) || is_utf8(translated), "no character is cut");
  for (const shell::Command& command : shell::parse(line)) {
    require(!command.words.empty(), "a command has a word");
  }
}

} // namespace wolf::fuzz
