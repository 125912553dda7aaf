#include "modules/privacy/secrets.hpp"

#include "fuzz/target.hpp"
#include "modules/privacy/redact.hpp"

#include <openwolf/json.hpp>

namespace wolf::fuzz {

void check(std::string_view input) {
  size_t end = 0;
  for (const auto& [span, quote] : privacy::find_secrets(input)) {
    require(end <= span.begin && span.begin < span.end && span.end <= input.size(),
            "secrets are in order and apart");
    require(!text::contains(span.of(input), "\n"), "line numbers hold");
    end = span.end;
  }
  const std::string visible = privacy::redact(input);
  require(privacy::redact(visible) == visible, "filtering twice changes nothing");
  for (const TextKind kind : {TextKind::output, TextKind::code}) {
    const std::string once = privacy::redact_as(input, kind);
    require(privacy::redact_as(once, kind) == once, "nor does it for output and code");
  }
  if (!is_utf8(input)) {
    return;
  }
  require(is_utf8(visible), "no character is cut");
  // A private block that is left open takes the rest of the JSON, by design.
  if (!text::contains(text::lower(input), "private")) {
    const std::string json = Json::object({{"command", input}, {"next", 1}}).dump();
    require(is_accepted([&] { Json::parse(privacy::redact(json)); }), "masking keeps JSON valid");
  }
}

} // namespace wolf::fuzz
