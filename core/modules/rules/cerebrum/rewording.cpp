#include "modules/rules/cerebrum/rewording.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <span>

namespace wolf::cerebrum {
namespace {

using knowledge::LineKind;

std::string_view bullet_of(std::string_view line) {
  const std::optional<std::string_view> rest = knowledge::after_bullet(line);
  return rest ? line.substr(0, static_cast<size_t>(rest->data() - line.data())) : "";
}

knowledge::Cerebrum read_alone(std::string_view lines) {
  return knowledge::read_cerebrum(text::format("## Alone\n{}", lines));
}

// Only the reader knows all the forms of a date.
std::string first_words(std::string_view line) {
  const knowledge::Cerebrum alone = read_alone(line);
  return alone.entries.empty() ? "" : alone.entries.front().text;
}

std::string prose_of(const knowledge::Entry& entry, const knowledge::Line& line, bool is_first) {
  return line.kind != LineKind::text || entry.checks.empty()
             ? std::string(line.text)
             : knowledge::split_checks(line.text, !is_first,
                                       has_kind(entry.checks, knowledge::CheckKind::run))
                   .prose;
}

// A heading of level 3 or more with lines under it. Empty if `words` are not that.
std::string titled_lines(const knowledge::Document& words, std::string_view date) {
  const std::string_view first = words.lines.front().text;
  const auto [level, title] = knowledge::heading_of(first);
  if (level < 3 || words.lines.size() == 1) {
    return "";
  }
  const std::string own_title = knowledge::dated_title(first);
  std::string lines = text::format("{} [{}] {}", std::string(level, '#'), date,
                                   own_title.empty() ? title : std::string_view(own_title));
  for (const auto& [line, kind] : std::span(words.lines).subspan(1)) {
    lines += "\n" + (kind == LineKind::text ? knowledge::escaped_prose(line) : std::string(line));
  }
  return lines;
}

} // namespace

std::string markdown_of(const knowledge::Entry& entry, const knowledge::Document& document) {
  if (entry.end - entry.line == 1) {
    return entry.text;
  }
  const knowledge::Line& first = document.lines.at(entry.line);
  const size_t indent = bullet_of(first.text).size();
  std::string markdown =
      entry.title.empty()
          ? first_words(prose_of(entry, first, true))
          : std::string(knowledge::heading_of(first.text).level, '#') + " " + entry.title;
  for (size_t at = entry.line + 1; at < entry.end; ++at) {
    const knowledge::Line& line = document.lines.at(at);
    const std::string prose = prose_of(entry, line, false);
    const bool was_a_check =
        prose != line.text && text::trim(knowledge::after_bullet(prose).value_or(prose)).empty();
    if (!was_a_check) {
      markdown +=
          "\n" + prose.substr(std::min({indent, prose.find_first_not_of(' '), prose.size()}));
    }
  }
  return std::string(text::trim(markdown));
}

std::optional<std::string> text_of(std::string_view markdown) {
  const std::string lines = entry_lines(markdown, {}, "2000-01-01", "");
  const knowledge::Cerebrum alone = read_alone(lines);
  // An open fence would hide the entries after it.
  if (alone.unclosed || alone.entries.size() != 1 || !alone.entries.front().checks.empty() ||
      alone.entries.front().end != 1 + text::lines(lines).size()) {
    return std::nullopt;
  }
  return alone.entries.front().text;
}

std::string entry_lines(std::string_view markdown, const std::vector<knowledge::Check>& checks,
                        std::string_view date, std::string_view old) {
  const knowledge::Document words = knowledge::read_markdown(markdown);
  if (old.starts_with('|') && markdown.starts_with('|') && words.lines.size() == 1 &&
      checks.empty()) {
    return knowledge::escaped_prose(markdown) + "\n"; // A bullet would end its table.
  }
  if (std::string lines = titled_lines(words, date); !lines.empty()) {
    for (const knowledge::Check& check : checks) {
      lines += "\n" + knowledge::written(check);
    }
    return lines + "\n";
  }
  const std::string_view bullet = bullet_of(old).empty() ? "- " : bullet_of(old);
  const std::string indent(bullet.size(), ' ');
  std::string lines = text::format("{}[{}]", bullet, date);
  for (const auto& [line, kind] : words.lines) {
    const bool is_first = line.data() == markdown.data();
    // A fence or a list opens only at the start of a line.
    const bool opens = kind == LineKind::fence || knowledge::after_bullet(line).has_value();
    const bool is_inline = is_first && (!opens || words.lines.size() == 1);
    lines += is_inline ? " " : line.empty() ? "\n" : "\n" + indent;
    lines +=
        is_inline || kind == LineKind::text ? knowledge::escaped_prose(line) : std::string(line);
  }
  for (const knowledge::Check& check : checks) {
    lines += "\n" + indent + knowledge::written(check);
  }
  return lines + "\n";
}

} // namespace wolf::cerebrum
