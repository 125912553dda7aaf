// The output of `git log`.
#include "modules/output/rows.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::output {
namespace {

// Whoever lists fewer wants to read their messages.
constexpr ptrdiff_t fewest_commits = 20;

// "Dec 25 2026" for git's "Fri Dec 25 15:03:15 2026 +0000".
std::string day_of(std::string_view date) {
  const std::vector<std::string_view> parts = text::split(text::trim(date), ' ');
  return parts.size() == 6 ? text::format("{} {} {}", parts[1], parts[2], parts[4])
                           : std::string(text::trim(date));
}

std::string commit_line(Lines commit) {
  constexpr size_t hash_length = 10;
  std::string author;
  std::string day;
  std::string_view subject;
  int64_t further = 0;
  for (const std::string_view line : commit) {
    if (line.starts_with("Author:")) {
      author = text::trim(line.substr(0, line.find('<')).substr(line.find(':') + 1));
    } else if (line.starts_with("Date:") || line.starts_with("AuthorDate:")) {
      day = day_of(line.substr(line.find(':') + 1));
    } else if (line.starts_with("    ") && subject.empty()) {
      subject = text::trim(line);
    } else if (!subject.empty() && !text::trim(line).empty()) {
      ++further;
    }
  }
  const std::string_view first = commit.front();
  return clipped(text::format("{} {}{}{}: {}", first.substr(first.find(' ') + 1, hash_length), day,
                              day.empty() ? "" : ", ", author, subject)) +
         (further == 0 ? "" : " … " + text::counted(further, "more line"));
}

// A heading such as "Author:", the message or a --stat; not what a further command printed.
bool continues_commit(std::string_view line) {
  constexpr std::array<std::string_view, 7> headings = {
      "Author:", "AuthorDate:", "Commit:", "CommitDate:", "Date:", "Merge:", "Notes:"};
  return line.empty() || line[0] == ' ' ||
         std::ranges::any_of(headings,
                             [&](std::string_view each) { return line.starts_with(each); });
}

bool starts_commit(std::string_view line) { return line.starts_with("commit "); }

// As of --oneline, with or without a graph.
bool starts_with_hash(std::string_view line) {
  constexpr size_t shortest_hash = 7;
  line.remove_prefix(std::min(line.find_first_not_of("*|/\\_ "), line.size()));
  return line.empty() || line.find_first_not_of("0123456789abcdef") >= shortest_hash;
}

} // namespace

std::vector<Row> commit_rows(Lines lines) {
  const bool summarises = std::ranges::count_if(lines, starts_commit) >= fewest_commits;
  std::vector<Row> rows;
  for (size_t at = 0; at < lines.size();) {
    size_t end = at + 1;
    if (summarises && starts_commit(lines[at])) {
      while (end < lines.size() && continues_commit(lines[end])) {
        ++end;
      }
      rows.push_back({at + 1, end, commit_line(lines.subspan(at, end - at))});
    } else {
      rows.push_back({end, end, clipped(lines[at], rare_length),
                      lines[at].empty() || !starts_with_hash(lines[at])});
    }
    at = end;
  }
  return rows;
}

} // namespace wolf::output
