// Claude Code checks an edit before any hook, so only its transcript shows that one was refused.
#include "adapters/claude/services.hpp"
#include "adapters/common/transcript/conversation.hpp"
#include "adapters/common/transcript/records.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::claude {
namespace {

constexpr uint64_t recent_bytes = 512U << 10U;

std::string transcript_of(const agent::FailedEdits::Request& request) {
  if (request.actor.empty()) {
    return request.path;
  }
  const std::vector<std::string> files =
      transcript::files_in(request.path.substr(0, request.path.rfind(".jsonl")) + "/subagents", 2);
  const auto own = std::ranges::find_if(
      files, [&](const std::string& file) { return file.ends_with(request.actor + ".jsonl"); });
  return own == files.end() ? "" : *own;
}

std::string recent_part_of(const std::string& path) {
  const auto info = platform::file_info(path);
  const uint64_t size = info ? std::min(info->size, recent_bytes) : 0;
  return size == 0 ? "" : platform::read_file_part(path, info->size - size, size).value_or("");
}

// Claude Code writes its transcript a tenth of a second late. Once the present call is there, so
// are the results before it.
std::string recent_part_with(const std::string& path, std::string_view call_id) {
  constexpr int most_waits = 25;
  std::string recent = recent_part_of(path);
  for (int waits = 0; !recent.empty() && !text::contains(recent, call_id) && waits < most_waits;
       ++waits) {
    platform::sleep_ms(10);
    recent = recent_part_of(path);
  }
  return recent;
}

} // namespace

agent::FailedEdits::Reply failed_edits(const agent::FailedEdits::Request& request) {
  const std::string recent = recent_part_with(transcript_of(request), request.call_id);
  if (!text::contains(recent, R"("is_error")")) {
    return {};
  }
  std::map<std::string, Json> calls;
  std::set<std::string> files;
  for (const std::string_view line : text::lines(recent)) {
    for (const Json& block : transcript::object_in(line)["message"]["content"].items()) {
      if (block["type"] == "tool_use") {
        calls[block["id"].string()] = block;
      } else if (const auto call = calls.find(block["tool_use_id"].string()); call != calls.end()) {
        const std::string file = call->second["input"]["file_path"].string();
        if (!block["is_error"].boolean()) {
          files.erase(file);
        } else if (text::is_listed(call->second["name"].view(), "Edit MultiEdit Write")) {
          files.insert(file);
        }
      }
    }
  }
  return {.files = {files.begin(), files.end()}};
}

} // namespace wolf::claude
