#include "adapters/codex/services.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"

namespace wolf::codex {

context::Settings::Reply context_settings(const context::Settings::Request& request) {
  const std::string folder =
      request.is_global ? transcript::agent_folder("CODEX_HOME", ".codex") : ".codex";
  const context::Change limit{.path = folder + "/config.toml",
                              .at = {"model_auto_compact_token_limit"},
                              .value = request.limit};
  return {.limit = {{limit}},
          .trim = {.cannot = "Codex cannot trim, since it lets nothing change earlier results."}};
}

context::Size measure_context(const context::Measure::Request& request) {
  context::Size size;
  transcript::read_tail(request.path, {"token_usage_record"}, [&](const Json& record) {
    const Json usage = record["payload"]["usage"];
    size = transcript::size_after(record, transcript::count_in(usage["input_tokens"]) +
                                              transcript::count_in(usage["output_tokens"]));
    return size.tokens > 0;
  });
  size.clear_command = "/new";
  return size;
}

} // namespace wolf::codex
