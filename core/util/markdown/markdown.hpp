// As much Markdown as the knowledge files need. Lines count from 0, and views borrow the input.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

enum class LineKind : uint8_t {
  blank,
  text,
  heading,
  divider, // A horizontal rule, or the row under a table's head.
  fence,   // Opens or closes code.
  code,
  comment,
  front_matter,
  conflict, // A merge-conflict marker.
};

struct Line {
  std::string_view text;
  LineKind kind = LineKind::text;
};

struct Document {
  std::vector<Line> lines;
  std::optional<size_t> unclosed; // The line of a fence or comment that swallows the rest.
};

Document read_markdown(std::string_view markdown);

struct Heading {
  size_t level = 0; // 0 if the line is no heading.
  std::string_view title;
};

Heading heading_of(std::string_view line);
// What follows "- ", "* ", "+ ", "1. " or "1) " at any indentation; none without a bullet.
std::optional<std::string_view> after_bullet(std::string_view line);

struct CodeSpan {
  size_t begin = 0; // The range includes the backticks.
  size_t end = 0;
  std::string_view content;
};

std::vector<CodeSpan> code_spans(std::string_view line);
// The span whose content is exactly `content`, which must be one line and not empty.
std::string as_code_span(std::string_view content);
// Without the HTML comments that open and close on the line, outside code spans.
std::string without_comments(std::string_view line);

} // namespace wolf::knowledge
