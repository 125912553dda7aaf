#include "adapters/claude/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::claude {
namespace {

// The tokenizer changed after version 4.6. docs/measurements.md has both figures.
double token_scale_of(std::string_view model) {
  const std::string name = text::replace_all(text::lower(model), ".", "-");
  if (!text::contains(name, "claude")) {
    return 1; // Another maker's, behind a gateway.
  }
  const bool is_older =
      name.ends_with("-4") || text::contains_any(name, "claude-3|-4-0|-4-1|-4-2|-4-5|-4-6|-4@");
  return is_older ? 1.17 : 1.65;
}

} // namespace

// Each block of a reply is a line that repeats the usage, and a forked session copies the lines.
std::optional<usage::Usage> usage_in(const Json& line, transcript::Records& /*records*/) {
  // Some versions also copy a subagent's lines into its parent's transcript.
  const bool is_copy = line["data"]["type"] == "agent_progress";
  const Json record = is_copy ? line["data"]["message"] : line;
  const Json message = record["message"];
  const Json usage = message["usage"];
  // A trim copies the lines too, but with no usage.
  if (!usage.is_object() || message["model"] == "<synthetic>" || record.has("copyOf")) {
    return std::nullopt;
  }
  return usage::Usage{
      .id = message.has("id") ? message["id"].string() + record["requestId"].string() : "",
      .model = message["model"].string(),
      .input = transcript::tokens_in(usage["input_tokens"]),
      .cache_read = transcript::tokens_in(usage["cache_read_input_tokens"]),
      .cache_write = transcript::tokens_in(usage["cache_creation_input_tokens"]),
      .cache_write_1h = transcript::tokens_in(usage["cache_creation"]["ephemeral_1h_input_tokens"]),
      .output = transcript::tokens_in(usage["output_tokens"]),
      .actor = is_copy                         ? line["data"]["agentId"].string()
               : line["isSidechain"].boolean() ? line["agentId"].string()
                                               : "",
      .token_scale = token_scale_of(message["model"].view())};
}

std::vector<std::string> subagent_files(const std::string& transcript) {
  return transcript::files_in(transcript.substr(0, transcript.rfind(".jsonl")) + "/subagents", 2);
}

usage::Read::Reply read_usage(const usage::Read::Request& request) {
  const std::string path = transcript::required(request.path, "path");
  transcript::UsageReader reader(request, {R"("usage")"}, usage_in);
  reader.read(path);
  for (const std::string& subagent : subagent_files(path)) {
    reader.read(subagent);
  }
  return reader.answer();
}

} // namespace wolf::claude
