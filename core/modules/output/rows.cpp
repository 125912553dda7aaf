#include "modules/output/rows.hpp"

#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

namespace wolf::output {
namespace {

constexpr size_t trace_lines = 3;
constexpr size_t shortest_fold = 3;

class LogReader {
public:
  LogReader(Lines lines, bool (*is_vital)(std::string_view)) : lines_(lines), is_vital_(is_vital) {}

  std::vector<Row> run() && {
    while (at_ < lines_.size()) {
      is_vital_(lines_[at_]) ? take_vital() : take_run();
    }
    for (const auto& [line, seen] : vital_) {
      if (seen.count > 1) {
        rows_[seen.row].text += text::format(" [{} times, last at line {}]", seen.count, seen.last);
      }
    }
    return std::move(rows_);
  }

private:
  struct Seen {
    size_t row = 0;
    size_t count = 0;
    size_t last = 0;
  };

  void take(std::string text, bool is_vital) {
    ++at_;
    rows_.push_back({at_, at_, std::move(text), is_vital});
  }

  void take_vital() {
    const std::string_view line = lines_[at_];
    Seen& seen = vital_.try_emplace(without_timestamp(line), Seen{rows_.size()}).first->second;
    seen.last = at_ + 1;
    const bool is_first = ++seen.count == 1;
    take(clipped_trouble(line), is_first);
    const auto continues = [&] {
      return at_ < lines_.size() && !text::is_space(line.front()) && !lines_[at_].empty() &&
             text::is_space(lines_[at_].front()) && !is_vital_(lines_[at_]);
    };
    for (size_t taken = 0; is_first && taken < trace_lines && continues(); ++taken) {
      take(clipped(lines_[at_]), true);
    }
  }

  // The first and the last line of a run stay, so that its numbers show where it went.
  void take_run() {
    const std::string pattern = pattern_of(lines_[at_]);
    size_t end = at_ + 1;
    while (end < lines_.size() && pattern_of(lines_[end]) == pattern) {
      ++end;
    }
    take(clipped(lines_[at_]), false);
    if (end - at_ > shortest_fold) {
      rows_.push_back(
          {at_ + 1, end - 1, text::format("… lines {}-{} are alike", at_ + 1, end - 1)});
      at_ = end - 1;
    }
    while (at_ < end) {
      take(clipped(lines_[at_]), false);
    }
  }

  Lines lines_;
  bool (*is_vital_)(std::string_view);
  size_t at_ = 0;
  std::vector<Row> rows_;
  std::unordered_map<std::string_view, Seen> vital_;
};

// "Dec 25 2026" for git's "Fri Dec 25 15:03:15 2026 +0000".
std::string day_of(std::string_view date) {
  const std::vector<std::string_view> parts = text::split(text::trim(date), ' ');
  return parts.size() == 6 ? text::format("{} {} {}", parts[1], parts[2], parts[4])
                           : std::string(text::trim(date));
}

std::string summary_of(Lines commit) {
  constexpr size_t hash_length = 10;
  std::string author;
  std::string day;
  std::string_view subject;
  for (const std::string_view line : commit) {
    if (line.starts_with("Author:")) {
      author = text::trim(line.substr(0, line.find('<')).substr(line.find(':') + 1));
    } else if (line.starts_with("Date:") || line.starts_with("AuthorDate:")) {
      day = day_of(line.substr(line.find(':') + 1));
    } else if (line.starts_with("    ") && subject.empty()) {
      subject = text::trim(line);
    }
  }
  const std::string_view first = commit.front();
  return clipped(text::format("{} {}{}{}: {}", first.substr(first.find(' ') + 1, hash_length), day,
                              day.empty() ? "" : ", ", author, subject));
}

// A heading such as "Author:", the message or a --stat; not what a further command printed.
bool continues_commit(std::string_view line) {
  constexpr std::array<std::string_view, 7> headings = {
      "Author:", "AuthorDate:", "Commit:", "CommitDate:", "Date:", "Merge:", "Notes:"};
  return line.empty() || line[0] == ' ' ||
         std::ranges::any_of(headings,
                             [&](std::string_view each) { return line.starts_with(each); });
}

// Makes rows vital from the start of `rows` until `budget` is spent, and gives what is left of it.
template <class Rows> int64_t keep_within(Rows&& rows, int64_t budget) {
  for (Row& row : rows) {
    const int64_t cost = row.is_vital ? 0 : cost_of(row.text);
    if (cost > budget) {
      break;
    }
    budget -= cost;
    row.is_vital = true;
  }
  return budget;
}

} // namespace

std::vector<Row> log_rows(Lines lines, bool (*is_vital)(std::string_view)) {
  return LogReader(lines, is_vital).run();
}

std::vector<Row> commit_rows(Lines lines) {
  const auto starts_commit = [](std::string_view line) { return line.starts_with("commit "); };
  std::vector<Row> rows;
  if (std::ranges::none_of(lines, starts_commit)) {
    return rows;
  }
  for (size_t at = 0; at < lines.size();) {
    size_t end = at + 1;
    if (starts_commit(lines[at])) {
      while (end < lines.size() && continues_commit(lines[end])) {
        ++end;
      }
      rows.push_back({at + 1, end, summary_of(lines.subspan(at, end - at))});
    } else {
      rows.push_back(
          {end, end, clipped(lines[at]), is_complaint(lines[at]) || is_diagnostic(lines[at])});
    }
    at = end;
  }
  return rows;
}

std::string head_and_tail(std::vector<Row> rows, int64_t budget, int64_t head_percent) {
  int64_t left = budget;
  for (const Row& row : rows) {
    left -= row.is_vital ? cost_of(row.text) : 0;
  }
  left = std::max(left, budget / 3);
  const int64_t for_head = left * head_percent / 100;
  left += keep_within(rows, for_head) - for_head;
  keep_within(rows | std::views::reverse, left);

  std::string text;
  size_t next = 1;
  const auto close_gap = [&](size_t end) {
    text += next == end ? "" : text::format("… lines {}-{}\n", next, end - 1);
  };
  for (const Row& row : rows) {
    if (row.is_vital) {
      close_gap(row.first);
      text.append(row.text).append("\n");
      next = row.last + 1;
    }
  }
  close_gap(rows.empty() ? next : rows.back().last + 1);
  return text;
}

} // namespace wolf::output
