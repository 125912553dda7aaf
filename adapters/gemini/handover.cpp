#include "adapters/gemini/handover.hpp"

#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::gemini {
namespace {

// In Gemini's own temporary folder for the project. A version that still wrote its transcripts as
// .json may pass over the second call, and send the first result with its private text.
std::string handover_folder(const Json& payload) {
  const std::string_view transcript = payload["transcript_path"].view();
  const std::string_view chats = platform::parent_of(transcript);
  return transcript.ends_with(".jsonl") && platform::is_absolute(chats) && chats.ends_with("/chats")
             ? platform::join_path(platform::parent_of(chats), "openwolf")
             : "";
}

bool is_read_whole(std::string_view content) {
  constexpr size_t most_bytes = 60'000;
  constexpr size_t most_lines = 2000;
  constexpr size_t longest_line = 2000;
  const std::vector<std::string_view> lines = text::split(content, '\n');
  return content.size() <= most_bytes && lines.size() <= most_lines &&
         content.find('\0') == content.npos &&
         std::ranges::all_of(lines, [](auto line) { return line.size() <= longest_line; });
}

} // namespace

bool can_hand_over(const Json& payload) { return !handover_folder(payload).empty(); }

Json hand_over(const Json& payload, std::string_view output, const Answer& answer) {
  // What Gemini puts around the output stays: an exit code, or the mark of untrusted text.
  std::string content = payload["tool_response"]["llmContent"].string();
  constexpr std::string_view label = "Output: ";
  const size_t labelled = payload["tool_name"] == "run_shell_command" ? content.find(label) : 0;
  const size_t at =
      content.ends_with(output)
          ? content.size() - output.size()
          : text::find(content, output, labelled == content.npos ? 0 : labelled + label.size());
  if (at == text::npos || output.empty()) {
    return {};
  }
  content.replace(at, output.size(), answer.replacement.value_or(""));
  if (!answer.notes.empty()) {
    content +=
        text::format("\n\n<hook_context>{}</hook_context>",
                     text::replace_all(text::replace_all(answer.notes, "<", "&lt;"), ">", "&gt;"));
  }
  if (!is_read_whole(content)) {
    return {};
  }
  const std::string path =
      text::format("{}/{}.txt", handover_folder(payload), platform::random_hex(8));
  try {
    platform::write_secret(path, content, platform::Durability::cached);
  } catch (const Error&) {
    return {};
  }
  const Json call =
      Json::object({{"name", "read_file"}, {"args", Json::object({{"file_path", path}})}});
  return Json::object({{"hookSpecificOutput", Json::object({{"tailToolCallRequest", call}})}});
}

bool finish_hand_over(const Json& payload) {
  const std::string path = payload["tool_input"]["file_path"].string();
  if (!payload.has("original_request_name") || !can_hand_over(payload) ||
      platform::parent_of(path) != handover_folder(payload)) {
    return false;
  }
  if (payload["hook_event_name"] == "AfterTool") {
    platform::try_remove_file(path);
  }
  return true;
}

} // namespace wolf::gemini
