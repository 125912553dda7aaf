#include "adapters/gemini/tracker.hpp"

#include "contracts/adapter_topics.hpp"
#include "contracts/results.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::gemini {
namespace {

// Reading this much again is cheaper than a record for each hook in the log that all hooks read.
constexpr uint64_t reread_bytes = 32U << 10U;
constexpr uint64_t most_bytes = 8U << 20U;

bool removes_messages(std::string_view line) {
  return line.starts_with(R"({"$patch":)") && text::contains(line, R"("removeIds":)") &&
         !Json::parse(line)["$patch"]["removeIds"].empty();
}

// From 256 KiB of history, Gemini cuts old results to about 2 KB.
bool shortens_results(std::string_view line) {
  return line.starts_with(R"({"$patch":)") &&
         text::contains_any(line, "[Tool output collapsed|<tool_output_masked>");
}

} // namespace

template <class Topic> void Tracker::remember(std::string_view key, const Topic& data) const {
  try {
    append(session_, key, data);
  } catch (const Error&) {
    return; // A log that cannot be written must not cost a denial. The host withholds nothing then.
  }
}

void Tracker::open_subagent() const { remember("open", Subagent()); }

void Tracker::close_subagent() const { remember("close", Subagent()); }

void Tracker::close_subagents() const {
  if (!actor().empty()) {
    remember("close-all", Subagent());
  }
}

// Counted from the records, since parallel calls append them without a lock.
std::string Tracker::actor() const {
  int open = 0;
  int started = 0;
  for (const auto& record : find_all<Subagent>(session_)) {
    started += record.key == "open" ? 1 : 0;
    open = record.key == "open" ? open + 1 : record.key == "close" ? std::max(open - 1, 0) : 0;
  }
  return open == 0 ? "" : text::format("subagent-{}", started);
}

uint64_t Tracker::transcript_size() const {
  try {
    return platform::file_info(transcript_).value_or(platform::FileInfo()).size;
  } catch (const Error&) {
    return 0;
  }
}

void Tracker::skip_transcript() const { remember("", Scanned{transcript_size()}); }

void Tracker::expect_compression() const { remember("", Scanned{}); }

std::string Tracker::foresight() const {
  const auto last = find_last<Foreseen>(session_);
  return last && last->key != "turn-ended" ? last->key : "";
}

bool Tracker::foresee_compression() const {
  if (!foresight().empty()) {
    return false;
  }
  remember("due", Foreseen());
  return true;
}

void Tracker::end_turn() const {
  if (!foresight().empty()) {
    remember("turn-ended", Foreseen());
  }
}

void Tracker::note_shortening() const {
  const auto scanned = find_last<Scanned>(session_);
  try {
    const std::string recent =
        platform::read_file_part(transcript_, scanned ? scanned->data.value_or(0) : 0, most_bytes)
            .value_or("");
    if (scanned && std::ranges::any_of(text::lines(recent), shortens_results)) {
      remember("", Shortened());
    }
  } catch (const Error&) {
    // A transcript that cannot be read cannot be resumed either.
  }
}

bool Tracker::finds_compression() const {
  const auto scanned = find_last<Scanned>(session_);
  const uint64_t size = transcript_size();
  const uint64_t known = scanned ? scanned->data.value_or(0) : 0;
  if (!scanned || !scanned->data || known > size) {
    skip_transcript();
    return false;
  }
  const uint64_t start = std::max(known, size - std::min(size, most_bytes));
  try {
    std::string recent = platform::read_file_part(transcript_, start, most_bytes).value_or("");
    recent.resize(recent.rfind('\n') + 1); // A line that is still being written waits.
    const bool found = std::ranges::any_of(text::lines(recent), removes_messages);
    // What was too much to search may have held one.
    const bool is_shortened =
        start > known || std::ranges::any_of(text::lines(recent), shortens_results);
    if (is_shortened) {
      remember("", Shortened());
    }
    if (found || is_shortened || recent.size() > reread_bytes) {
      remember("", Scanned{start + recent.size()});
    }
    if (found && foresight() == "due") {
      remember("came", Foreseen());
      return false;
    }
    return found;
  } catch (const Error&) {
    skip_transcript();
    return false;
  }
}

} // namespace wolf::gemini
