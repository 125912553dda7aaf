#include "adapters/common/transcript/tail.hpp"

#include "adapters/common/transcript/packed.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::transcript {

void read_tail(const std::string& path, const Needles& needles,
               const std::function<bool(const Json&)>& take) {
  uint64_t end = platform::is_file(path) && !is_packed(path) ? platform::file_info(path)->size : 0;
  // The second part is for a long result or attachment after the last reply.
  for (const uint64_t most : {uint64_t{64} << 10U, uint64_t{2} << 20U}) {
    const uint64_t start = end - std::min(end, most);
    const std::string part = platform::read_file_part(path, start, end - start).value_or("");
    const std::vector<std::string_view> lines = text::split(part, '\n');
    const size_t first_whole = start > 0 ? 1 : 0;
    for (size_t index = lines.size(); index-- > first_whole;) {
      const auto is_held = [&](std::string_view needle) {
        return text::contains(lines[index], needle);
      };
      if (std::ranges::any_of(needles, is_held) && take(object_in(lines[index]))) {
        return;
      }
    }
    if (start == 0) {
      return;
    }
    end = start + std::min(part.find('\n'), part.size());
  }
}

void wait_for_last(const std::string& path, const Needles& needles,
                   const std::function<bool(const Json&)>& passes) {
  constexpr int64_t most_wait_ms = 400;
  constexpr int64_t look_every_ms = 20;
  // A short first turn can end before the agent has made the file.
  const std::string folder(platform::parent_of(path));
  for (int64_t waited = 0; waited < most_wait_ms && !path.empty() && platform::is_folder(folder);
       waited += look_every_ms, platform::sleep_ms(look_every_ms)) {
    bool has_passed = false;
    read_tail(path, needles, [&](const Json& record) {
      has_passed = passes(record);
      return true;
    });
    if (has_passed) {
      return;
    }
  }
}

context::Size size_after(const Json& record, int64_t tokens, int64_t cache_ms) {
  const std::optional<int64_t> time = platform::parse_time(record["timestamp"].view());
  return {.tokens = tokens,
          .time = time.value_or(0),
          .cold_at = time ? std::optional(*time + cache_ms) : std::nullopt};
}

} // namespace wolf::transcript
