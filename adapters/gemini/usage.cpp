#include "adapters/gemini/usage.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/platform/paths.hpp"

namespace wolf::gemini {
namespace {

// A reply is written again, under its id, whenever one of its tool calls changes.
std::optional<transcript::Usage> usage_in(const Json& record, transcript::Records& /*records*/) {
  const Json tokens = record["tokens"];
  if (!tokens.is_object()) {
    return std::nullopt;
  }
  return transcript::Usage{
      .id = record["id"].string(),
      .model = record["model"].string(),
      .input = transcript::adjusted(tokens["input"], transcript::count_in(tokens["tool"]) -
                                                         transcript::count_in(tokens["cached"])),
      .cache_read = tokens["cached"],
      .output = transcript::adjusted(tokens["output"], transcript::count_in(tokens["thoughts"]))};
}

} // namespace

Json read_usage(const Json& request) {
  const std::string path = transcript::required(request, "path");
  const std::string subagents =
      platform::join_path(platform::parent_of(path), transcript::required(request, "session"));
  transcript::UsageReader reader(request, {R"("tokens")"}, usage_in);
  reader.read(path);
  for (const std::string& subagent : transcript::files_in(subagents)) {
    reader.read(subagent);
  }
  return reader.answer();
}

} // namespace wolf::gemini
