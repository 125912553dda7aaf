#include "adapters/claude/usage.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"

namespace wolf::claude {
namespace {

// Each block of a reply is a line that repeats the usage, and a forked session copies the lines.
std::optional<transcript::Usage> usage_in(const Json& record, transcript::Records& /*records*/) {
  const Json message = record["message"];
  const Json usage = message["usage"];
  if (!usage.is_object() || message["model"] == "<synthetic>") {
    return std::nullopt;
  }
  return transcript::Usage{
      .id = message.has("id") ? message["id"].string() + record["requestId"].string() : "",
      .model = message["model"].string(),
      .input = usage["input_tokens"],
      .cache_read = usage["cache_read_input_tokens"],
      .cache_write = usage["cache_creation_input_tokens"],
      .cache_write_1h = usage["cache_creation"]["ephemeral_1h_input_tokens"],
      .output = usage["output_tokens"]};
}

} // namespace

Json read_usage(const Json& request) {
  const std::string path = transcript::required(request, "path");
  transcript::UsageReader reader(request, {R"("usage")"}, usage_in);
  reader.read(path);
  for (const std::string& subagent :
       transcript::files_in(path.substr(0, path.rfind(".jsonl")) + "/subagents", 2)) {
    reader.read(subagent);
  }
  return reader.answer();
}

} // namespace wolf::claude
