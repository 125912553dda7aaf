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

// `token_count` events repeat the usage records, as running totals. The state maps each thread that
// a file names to the time when it first did.
std::optional<usage::Usage> usage_in(const Json& record, transcript::Records& records) {
  if (record["type"] == "token_usage_record") {
    return usage_of(record["payload"]);
  }
  for (const std::string& thread : threads_named(record)) {
    if (!records.state.has(thread)) {
      records.state.set(thread, records.time_of(record));
    }
  }
  return std::nullopt;
}

std::optional<std::string> file_of(const std::string& thread, int64_t time,
                                   const std::string& parent,
                                   const transcript::UsageReader& reader) {
  for (const auto& [path, cursor] : reader.files()) {
    if (path.ends_with(thread + ".jsonl")) {
      return path;
    }
  }
  return file_of_thread(thread, time, parent);
}

} // namespace

usage::Usage figures_of(const Json& usage) {
  const Json read = usage["cached_input_tokens"];
  const Json written = usage["cache_write_input_tokens"];
  return {.input = transcript::tokens_in(usage["input_tokens"], -transcript::count_in(read) -
                                                                    transcript::count_in(written)),
          .cache_read = transcript::tokens_in(read),
          .cache_write = transcript::tokens_in(written),
          .output = transcript::tokens_in(usage["output_tokens"])};
}

usage::Usage usage_of(const Json& reply) {
  usage::Usage usage = figures_of(reply["usage"]);
  usage.model = reply["model"].string();
  // Not every provider gives each response an id of its own.
  if (reply.has("response_id")) {
    usage.id = text::format("{} {} {}", reply["thread_id"].view(), reply["response_id"].view(),
                            reply["thread_token_usage"]["total_tokens"].integer());
  }
  return usage;
}

std::vector<std::string> threads_named(const Json& record) {
  const Json item = record["payload"]["item"];
  std::vector<std::string> threads = item["receiver_thread_ids"].strings();
  threads.push_back(item["agent_thread_id"].string());
  std::erase(threads, "");
  return threads;
}

// A thread's file lies under the local date of its start: sessions/YYYY/MM/DD/.
std::optional<std::string> file_of_thread(const std::string& thread, int64_t time,
                                          const std::string& parent) {
  const std::string beside(platform::parent_of(parent));
  const auto folder_at = [&](int64_t moment) {
    return platform::normal_path(beside + platform::local_time(moment, "/../../../%Y/%m/%d"));
  };
  for (const std::string& folder :
       {beside, folder_at(time), folder_at(time - day_ms), folder_at(time + day_ms)}) {
    for (const std::string& path : transcript::files_in(folder)) {
      if (path.ends_with(thread + ".jsonl")) {
        return path;
      }
    }
  }
  return std::nullopt;
}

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
