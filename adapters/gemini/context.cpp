#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/tail.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "adapters/gemini/services.hpp"
#include "util/platform/paths.hpp"

namespace wolf::gemini {
namespace {

// That of every Gemini model.
constexpr int64_t window_tokens = 1'048'576;

} // namespace

context::Settings::Reply context_settings(const context::Settings::Request& request) {
  const std::string home =
      request.is_global ? transcript::agent_folder("GEMINI_CLI_HOME", ".") : "";
  // Rounding down to a millionth moves the limit by a token at most.
  const int64_t millionths = request.limit * 1'000'000 / window_tokens;
  const context::Change share{
      .path = platform::normal_path(platform::join_path(home, ".gemini/settings.json")),
      .at = {"model", "compressionThreshold"},
      .value = static_cast<double>(millionths) / 1e6};
  return {.limit = {{share}},
          .most_limit = 1'000'000,
          .trim = {.cannot = "Gemini CLI cannot be trimmed by openwolf, and shortens old results "
                             "by itself."}};
}

context::Size measure_context(const context::Measure::Request& request) {
  context::Size size;
  transcript::read_tail(request.path, {R"("tokens")"}, [&](const Json& record) {
    const Json tokens = record["tokens"];
    size = transcript::size_after(record, transcript::count_in(tokens["input"]) +
                                              transcript::count_in(tokens["output"]));
    return size.tokens > 0;
  });
  size.clear_command = "/clear";
  return size;
}

} // namespace wolf::gemini
