#include "adapters/gemini/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/platform/paths.hpp"

namespace wolf::gemini {

// A reply is written again, under its id, whenever one of its tool calls changes.
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& /*records*/) {
  const Json tokens = record["tokens"];
  if (!tokens.is_object()) {
    return std::nullopt;
  }
  return usage::Usage{
      .id = record["id"].string(),
      .model = record["model"].string(),
      .input = transcript::tokens_in(tokens["input"], transcript::count_in(tokens["tool"]) -
                                                          transcript::count_in(tokens["cached"])),
      .cache_read = transcript::tokens_in(tokens["cached"]),
      .output = transcript::tokens_in(tokens["output"], transcript::count_in(tokens["thoughts"]))};
}

usage::Read::Reply read_usage(const usage::Read::Request& request) {
  const std::string path = transcript::required(request.path, "path");
  const std::string subagents = platform::join_path(
      platform::parent_of(path), transcript::required(request.session, "session"));
  transcript::UsageReader reader(request, {R"("tokens")"}, usage_in);
  reader.read(path);
  for (const std::string& subagent : transcript::files_in(subagents)) {
    reader.read(subagent);
  }
  return reader.answer();
}

} // namespace wolf::gemini
