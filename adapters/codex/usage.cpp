#include "adapters/codex/services.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/usage.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::codex {
namespace {

constexpr int64_t day_ms = 86'400'000;

// The state maps each thread that a file names to the time when it first did.
void note_subagents(const Json& record, transcript::Records& records) {
  const Json item = record["payload"]["item"];
  std::vector<std::string> threads = item["receiver_thread_ids"].strings();
  threads.push_back(item["agent_thread_id"].string());
  for (const std::string& thread : threads) {
    if (!thread.empty() && !records.state.has(thread)) {
      records.state.set(thread, records.time_of(record));
    }
  }
}

// `token_count` events repeat these records, as running totals.
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& records) {
  if (record["type"] != "token_usage_record") {
    note_subagents(record, records);
    return std::nullopt;
  }
  const Json reply = record["payload"];
  const Json usage = reply["usage"];
  const Json read = usage["cached_input_tokens"];
  const Json written = usage["cache_write_input_tokens"];
  // Not every provider gives each response an id of its own.
  const std::string id =
      text::format("{} {} {}", reply["thread_id"].view(), reply["response_id"].view(),
                   reply["thread_token_usage"]["total_tokens"].integer());
  return usage::Usage{
      .id = reply.has("response_id") ? id : "",
      .model = reply["model"].string(),
      .input = transcript::tokens_in(usage["input_tokens"],
                                     -transcript::count_in(read) - transcript::count_in(written)),
      .cache_read = transcript::tokens_in(read),
      .cache_write = transcript::tokens_in(written),
      .output = transcript::tokens_in(usage["output_tokens"])};
}

// A thread's file lies under the local date of its start: sessions/YYYY/MM/DD/.
std::optional<std::string> file_of(const std::string& thread, int64_t time,
                                   const std::string& parent,
                                   const transcript::UsageReader& reader) {
  const std::string ending = thread + ".jsonl";
  for (const auto& [path, cursor] : reader.files()) {
    if (path.ends_with(ending)) {
      return path;
    }
  }
  const std::string beside(platform::parent_of(parent));
  const auto folder_at = [&](int64_t moment) {
    return platform::normal_path(beside + platform::local_time(moment, "/../../../%Y/%m/%d"));
  };
  for (const std::string& folder :
       {beside, folder_at(time), folder_at(time - day_ms), folder_at(time + day_ms)}) {
    for (const std::string& path : transcript::files_in(folder)) {
      if (path.ends_with(ending)) {
        return path;
      }
    }
  }
  return std::nullopt;
}

} // namespace

usage::Read::Reply read_usage(const usage::Read::Request& request) {
  transcript::UsageReader reader(
      request, {"token_usage_record", "agent_thread_id", "receiver_thread_ids"}, usage_in);
  std::vector<std::string> paths = {transcript::required(request.path, "path")};
  for (size_t index = 0; index < paths.size(); ++index) {
    for (const auto& [thread, time] : reader.read(paths[index]).members()) {
      const std::optional<std::string> path = file_of(thread, time.integer(), paths[index], reader);
      if (path && std::ranges::find(paths, *path) == paths.end()) {
        paths.push_back(*path);
      }
    }
  }
  return reader.answer();
}

} // namespace wolf::codex
