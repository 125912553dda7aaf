// What a command's payload lacks. Codex writes it to the transcript just before PostToolUse.
#include "adapters/codex/events.hpp"

#include "util/platform/files.hpp"
#include "util/platform/roots.hpp"
#include "util/text/percent.hpp"
#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>
#include <array>

namespace wolf::codex {
namespace {

// The record is nearly always the last line, and short.
constexpr std::array<uint64_t, 2> tail_sizes = {16U << 10U, 1U << 20U};

std::optional<Execution> execution_in(std::string_view records, std::string_view call_id) {
  for (const std::string_view line : text::lines(records)) {
    if (!text::contains(line, call_id) || !text::contains(line, R"("CommandExecution")")) {
      continue;
    }
    const Json item = Json::parse(line)["payload"]["item"];
    if (item["id"].view() == call_id && item["exit_code"].is_integer()) {
      return Execution{item["exit_code"].integer() != 0, path_of_url(item["cwd"].view())};
    }
  }
  return std::nullopt;
}

} // namespace

std::string path_of_url(std::string_view url) {
  constexpr std::string_view scheme = "file://";
  if (!url.starts_with("file:///")) {
    return "";
  }
  const std::string path = text::percent_decoded(url.substr(scheme.size()));
  return platform::starts_with_drive(path.substr(1)) ? path.substr(1) : path;
}

std::optional<Execution> find_execution(const std::string& transcript, std::string_view call_id) {
  try {
    const uint64_t size = platform::file_info(transcript).value_or(platform::FileInfo()).size;
    for (const uint64_t wanted : tail_sizes) {
      const uint64_t start = size - std::min(size, wanted);
      std::string tail = platform::read_file_part(transcript, start, wanted).value_or("");
      tail.erase(0, start == 0 ? 0 : tail.find('\n'));
      if (auto execution = execution_in(tail, call_id); execution || start == 0) {
        return execution;
      }
    }
  } catch (const Error&) {
    return std::nullopt; // Unreadable or half written, which is no evidence of a failure.
  }
  return std::nullopt;
}

} // namespace wolf::codex
