#include "modules/rules/cerebrum/editing.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;
using knowledge::SectionRange;

// Only the filter knows what is private, so ask it: put a mark between all lines, and see which
// marks it removes.
std::vector<bool> hidden_starts(const knowledge::Redact& redact,
                                const std::vector<std::string_view>& lines) {
  std::string marked = "x";
  for (const std::string_view line : lines) {
    marked.append("\n").append(line).append("\nx");
  }
  const std::string filtered = redact(marked);
  std::vector<std::string_view> left = text::split(filtered, '\n');
  left.resize(2 * lines.size() + 1);
  std::vector<bool> hidden;
  for (size_t index = 0; index < left.size(); index += 2) {
    hidden.push_back(left[index] != "x");
  }
  return hidden;
}

bool is_filler(std::string_view line) { return line.find_first_not_of("-* \t\r\n") == line.npos; }

} // namespace

EditableFile::EditableFile(const knowledge::Redact& redact, std::string_view bytes)
    : bytes_(bytes), visible_text_(redact(text::normalised(bytes))),
      visible_(knowledge::read_cerebrum(visible_text_)) {
  const std::vector<std::string_view> lines = text::lines(text::without_bom(bytes));
  for (const std::string_view each : lines) {
    starts_.push_back(static_cast<size_t>(each.data() - bytes.data()));
  }
  starts_.push_back(bytes.size());
  hidden_ = hidden_starts(redact, lines);
}

std::string_view EditableFile::line(size_t index) const {
  return bytes_.substr(starts_[index], starts_[index + 1] - starts_[index]);
}

// The line at which an unclosed fence, comment or private block begins, or the entry that holds it.
size_t EditableFile::usable_end() const {
  size_t end = std::min(visible_.unclosed.value_or(line_count()), line_count());
  while (end > 0 && hidden_[end]) {
    --end;
  }
  for (const Entry& entry : visible_.entries) {
    if (entry.line < end && end < entry.end) {
      return entry.line;
    }
  }
  return end;
}

// Whether the first thing that a reader sees from this line on is indented.
bool EditableFile::is_indented_from(size_t index) const {
  using knowledge::LineKind;
  const std::vector<knowledge::Line> lines = knowledge::read_markdown(visible_text_).lines;
  for (; index < lines.size(); ++index) {
    if (lines[index].kind != LineKind::blank && lines[index].kind != LineKind::comment) {
      return text::trim_start(lines[index].text).size() < lines[index].text.size();
    }
  }
  return false;
}

std::string EditableFile::inserted(size_t before_line, std::string_view lines) const {
  const std::string_view front = bytes_.substr(0, starts_[before_line]);
  std::string addition = before_line == 0 || front.ends_with('\n') ? "" : "\n";
  addition += text::replace_all(lines, "\r\n", "\n");
  addition += addition.ends_with('\n') ? "" : "\n";
  // What follows must not become part of the new entry. Dashes could close a front matter.
  if (is_indented_from(before_line)) {
    addition += "\n***\n";
  }
  if (before_line < line_count() && !text::trim(line(before_line)).empty()) {
    addition += "\n";
  }
  return std::string(front) + text::replace_all(addition, "\n", text::line_end_of(bytes_)) +
         std::string(bytes_.substr(front.size()));
}

std::string EditableFile::with_entry(knowledge::Section section, std::string_view entry) const {
  const size_t limit = usable_end();
  const std::vector<SectionRange>& sections = visible_.sections;
  const auto found = std::ranges::find(sections, section, &SectionRange::section);
  if (found == sections.end() || found->line >= limit) {
    // Ahead of the last section if that is unfinished, so that its text stays in it.
    size_t at =
        limit < line_count() && !sections.empty() ? std::min(sections.back().line, limit) : limit;
    while (at > 0 && hidden_[at]) {
      --at;
    }
    const bool needs_gap = at > 0 && !text::trim(line(at - 1)).empty();
    return inserted(at,
                    text::format("{}## {}\n\n{}", needs_gap ? "\n" : "", title_of(section), entry));
  }
  size_t at = std::min(found->end, limit);
  while (at > found->line + 1 && (hidden_[at] || is_filler(line(at - 1)))) {
    --at;
  }
  return inserted(at, std::string(gap_before(at, entry)) + std::string(entry));
}

std::string_view EditableFile::gap_before(size_t index, std::string_view entry) const {
  const auto next = std::ranges::lower_bound(visible_.entries, index, {}, &Entry::line);
  if (next == visible_.entries.begin() || entry.starts_with('#')) {
    return "\n";
  }
  const Entry& previous = *std::prev(next);
  if (previous.title.empty()) {
    return previous.end == index ? "" : "\n";
  }
  // What stands under a title belongs to it, up to a divider.
  const std::string_view above =
      bytes_.substr(starts_[previous.line], starts_[index] - starts_[previous.line]);
  const std::vector<Entry> both =
      knowledge::read_cerebrum(text::format("## Both\n{}\n\n{}", above, entry)).entries;
  return both.size() > 1 && !both.front().title.empty() ? "\n" : "\n***\n\n";
}

std::string_view EditableFile::bytes_of(const Entry& entry) const {
  // Lines that are wholly private look blank to the reader, yet belong to the entry.
  const auto next = std::ranges::upper_bound(visible_.entries, entry.line, {}, &Entry::line);
  const size_t next_line = next == visible_.entries.end() ? line_count() : next->line;
  size_t end = entry.end;
  for (size_t at = end; at < next_line; ++at) {
    const std::string_view bare = text::trim(line(at));
    const bool adjoins =
        (at == end || !entry.title.empty()) && text::starts_with_ignoring_case(bare, "<private");
    if (hidden_[at] || adjoins || (!bare.empty() && text::is_space(line(at).front()))) {
      end = at + 1;
    } else if (!bare.empty()) {
      break;
    }
  }
  if (hidden_[entry.line] || hidden_[end] || (visible_.unclosed && *visible_.unclosed < end)) {
    throw Error(text::format(
        ".wolf/{}:{}: {} shares a private block or a fence with other text, so it cannot be "
        "moved alone. Close that inside the entry, or edit the file by hand.",
        knowledge::cerebrum_file, entry.line + 1, entry.id));
  }
  return bytes_.substr(starts_[entry.line], starts_[end] - starts_[entry.line]);
}

} // namespace wolf::cerebrum
