#include "modules/session/journal/last_session.hpp"

#include "modules/session/journal/memory_writer.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::journal {
namespace {

using text::npos;
constexpr std::string_view heading = "## Session:";

// Empty unless the line is a row that a hook wrote.
std::string path_in_row(std::string_view line) {
  const size_t cell = line.starts_with('|') ? line.find('|', 1) : npos;
  std::string_view action = cell == npos ? "" : line.substr(cell + 1);
  action = text::trim(action.substr(0, action.find(" |")));
  for (const std::string_view verb :
       {"Created ", "Edited ", "Multi-edited ", "Deleted ", "Renamed "}) {
    if (action.starts_with(verb)) {
      constexpr std::string_view arrow = " → ";
      const size_t moved = action.find(arrow);
      action.remove_prefix(moved == npos ? verb.size() : moved + arrow.size());
      return text::replace_all(text::replace_all(action, "\\|", "|"), "&lt;", "<");
    }
  }
  return "";
}

// Empty unless the line is a summary with something filled in.
std::string_view summary_in(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("->\t "), line.size()));
  const bool is_summary = text::starts_with_ignoring_case(line, "**Did:**") ||
                          text::starts_with_ignoring_case(line, "**Did**:");
  return is_summary && !line.starts_with("**Did:** … ·") ? text::trim(line) : "";
}

PastSession read_session(std::span<const std::string_view> lines) {
  PastSession session{std::string(text::trim(lines.front().substr(heading.size()))), {}, {}};
  std::set<std::string> seen;
  for (; !lines.empty(); lines = lines.first(lines.size() - 1)) {
    if (session.summary.empty()) {
      session.summary = summary_in(lines.back());
    }
    const std::string path = path_in_row(lines.back());
    if (!path.empty() && !path.starts_with(".wolf/") && seen.insert(path).second) {
      session.files.push_back(path);
    }
  }
  return session;
}

} // namespace

std::optional<PastSession> last_session(std::string_view memory, std::string_view present_session) {
  std::string_view rest =
      text::without_bom(memory.substr(0, text::find(memory, bookmark_prefix(present_session))));
  // From the end, since the note may be long.
  for (size_t start = rest.size(); start > 0;) {
    start = start < 2 ? 0 : rest.rfind('\n', start - 2) + 1;
    if (text::starts_with_ignoring_case(rest.substr(start), heading)) {
      PastSession session = read_session(text::lines(rest.substr(start)));
      if (!session.summary.empty() || !session.files.empty()) {
        return session;
      }
      rest = rest.substr(0, start);
    }
  }
  return std::nullopt;
}

bool awaits_summary(std::string_view memory, std::string_view session) {
  const size_t start = text::find(memory, bookmark_prefix(session));
  const std::string_view section =
      start == npos ? "" : memory.substr(start, text::find(memory, "\n## ", start) - start);
  return text::contains(section, "<!-- session summary") &&
         std::ranges::all_of(text::lines(section),
                             [](std::string_view line) { return summary_in(line).empty(); });
}

} // namespace wolf::journal
