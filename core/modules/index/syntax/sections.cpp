#include "modules/index/syntax/language.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::syntax {
namespace {

using knowledge::Line;
using knowledge::LineKind;

constexpr size_t npos = std::string_view::npos;
constexpr size_t title_limit = 1024;

struct Title {
  size_t level = 0;
  size_t line = 0;
  std::string name;
};

bool is_indented_code(std::string_view line) {
  return line.starts_with("    ") || line.starts_with('\t');
}

// "## Title ##"
Title marked_title(std::string_view line, size_t index) {
  auto [level, name] = knowledge::heading_of(text::trim_start(line));
  if (const size_t last = name.find_last_not_of('#'); last != npos && text::is_space(name[last])) {
    name = name.substr(0, last);
  }
  return {level, index, text::one_line(name)};
}

size_t underline_level(std::string_view line) {
  const std::string_view marks = text::trim(line);
  if (marks.empty() || marks.find_first_not_of(marks[0]) != npos) {
    return 0;
  }
  return marks[0] == '=' ? 1 : marks[0] == '-' ? 2 : 0;
}

// A list item, a quotation, a table row or HTML, none of which an underline makes a heading.
bool starts_other_block(std::string_view line) {
  return knowledge::after_bullet(line) || text::trim_start(line).find_first_of(">|<") == 0;
}

std::vector<Title> titles_of(const std::vector<Line>& lines) {
  std::vector<Title> titles;
  Title paragraph;
  bool in_other_block = false;
  for (size_t index = 0; index < lines.size(); ++index) {
    const auto [line, kind] = lines[index];
    const bool is_markup = !is_indented_code(line) && kind != LineKind::code;
    const size_t underline = is_markup && !paragraph.name.empty() ? underline_level(line) : 0;
    Title title;
    if (underline > 0) {
      title = {underline, paragraph.line, text::one_line(paragraph.name)};
    } else if (is_markup && (kind == LineKind::heading || kind == LineKind::text)) {
      title = marked_title(line, index);
    }
    if (title.level > 0 || kind != LineKind::text) {
      paragraph.name.clear();
      in_other_block = false;
    } else if (in_other_block || starts_other_block(line)) {
      paragraph.name.clear();
      in_other_block = true;
    } else if (is_markup || !paragraph.name.empty()) {
      paragraph.line = paragraph.name.empty() ? index : paragraph.line;
      paragraph.name.append(line).append(" ");
    }
    if (title.level > 0 && title.name.size() <= title_limit) {
      titles.push_back(std::move(title));
    }
  }
  return titles;
}

} // namespace

Outline outline_of_markdown(std::string_view markdown) {
  const knowledge::Document document = knowledge::read_markdown(markdown);
  const std::vector<Line>& lines = document.lines;
  const std::vector<Title> titles = titles_of(lines);
  const auto offset_of = [&](size_t line) {
    return static_cast<size_t>(lines[line].text.data() - markdown.data());
  };
  Outline outline;
  std::vector<size_t> open;
  const auto close = [&](size_t level, size_t end) {
    for (; !open.empty() && titles[open.back()].level >= level; open.pop_back()) {
      while (text::trim(lines[end - 1].text).empty()) {
        --end;
      }
      Symbol& section = outline.symbols[open.back()];
      section.end_line = static_cast<uint32_t>(end);
      section.end_byte = offset_of(end - 1) + lines[end - 1].text.size();
    }
  };
  for (const Title& title : titles) {
    close(title.level, title.line);
    outline.symbols.push_back({title.name, open.empty() ? "" : titles[open.back()].name, "section",
                               static_cast<uint32_t>(title.line + 1), 0, offset_of(title.line), 0});
    open.push_back(outline.symbols.size() - 1);
  }
  close(1, lines.size());
  if (document.unclosed) {
    outline.problem =
        text::format("the fence or comment on line {} is never closed, and hides later headings",
                     *document.unclosed + 1);
  }
  return outline;
}

} // namespace wolf::syntax
