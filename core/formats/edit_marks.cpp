#include "formats/edit_marks.hpp"

#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <span>

namespace wolf::knowledge {
namespace {

constexpr size_t most_marks = 3;
// Hooks mark every edit, so a long one is judged by its start.
constexpr size_t marked_bytes = 4096;

std::string mark_of_line(std::string_view line) {
  return text::content_hash(text::trim(line)).substr(0, 6);
}

} // namespace

std::vector<std::string> marks_of_edit(std::string_view added, std::string_view removed) {
  std::vector<std::string_view> lines = text::lines(added.substr(0, marked_bytes));
  std::ranges::transform(lines, lines.begin(), text::trim);
  std::erase(lines, "");
  const auto is_old = [&](std::string_view line) {
    return text::contains(removed.substr(0, 2 * marked_bytes), line);
  };
  if (!std::ranges::all_of(lines, is_old)) {
    std::erase_if(lines, is_old);
  }
  // The longest line of each part is the least likely to stand twice in the file.
  const size_t part = (lines.size() + most_marks - 1) / most_marks;
  std::vector<std::string> marks;
  for (size_t at = 0; at < lines.size(); at += part) {
    marks.push_back(mark_of_line(
        std::ranges::max(std::span(lines).subspan(at, std::min(part, lines.size() - at)), {},
                         [](std::string_view line) { return line.size(); })));
  }
  return marks;
}

std::vector<int64_t> marked_lines(std::string_view content, const std::vector<std::string>& marks) {
  std::vector<std::string> all;
  for (const std::string_view line : text::lines(text::without_bom(content))) {
    all.push_back(mark_of_line(line));
  }
  std::vector<int64_t> numbers;
  for (const std::string& mark : marks) {
    if (std::ranges::count(all, mark) == 1) {
      numbers.push_back(std::ranges::find(all, mark) - all.begin() + 1);
    }
  }
  return numbers;
}

} // namespace wolf::knowledge
