#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::journal {

struct PastSession {
  std::string began;
  std::string summary;            // Its Did / Learned / Next line, if it has one.
  std::vector<std::string> files; // The latest first.
};

// The last session in memory.md that has a summary or changed a file. If `present_session` has a
// heading, only those above it count, so the answer stays the same while that session goes on.
std::optional<PastSession> last_session(std::string_view memory, std::string_view present_session);

// Whether the session's section still holds the comment that asks for a summary, and no summary.
bool awaits_summary(std::string_view memory, std::string_view session);

} // namespace wolf::journal
