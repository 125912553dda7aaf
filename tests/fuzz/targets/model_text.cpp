// The readers of what a model or a terminal has written.
#include "adapters/codex/script.hpp"
#include "fuzz/target.hpp"
#include "util/json/embedded.hpp"
#include "util/text/colours.hpp"

namespace wolf::fuzz {

void check(std::string_view input) {
  const Json found = jsonc::last_object_in(input, "merged");
  require(found.is_null() || found.has("merged"), "an answer has the key that was asked for");
  codex::fate_in(input);
  for (const std::string& tool : codex::tools_called_by(input)) {
    require(tool.size() < input.size(), "a tool is named in the script");
  }
  const std::string plain = text::without_colours(input);
  require(text::contains(input, "\x1b") ? plain.size() <= input.size() : plain == input,
          "only escape sequences go");
}

} // namespace wolf::fuzz
