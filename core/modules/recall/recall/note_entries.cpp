#include "modules/recall/recall/note_entries.hpp"

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

namespace wolf::recall {
namespace {

using knowledge::Line;
using knowledge::LineKind;
using knowledge::Origin;

// A model's row may begin with the same verbs, but it fills five cells and says more than a path.
bool is_mechanical(std::string_view row) {
  const std::vector<std::string_view> cells = text::split(text::trim(row), '|');
  if (!row.starts_with('|') || cells.size() < 4) {
    return false;
  }
  const std::string_view action = text::trim(cells[2]);
  const bool is_terse =
      cells.size() < 7 || text::trim(cells[3]).empty() || std::ranges::count(action, ' ') == 1;
  return action == "write" || action == "edit" ||
         text::starts_with_any(action, "Session end:|designqc:|Multi-edited ") ||
         (is_terse && text::starts_with_any(action, "Created |Edited |Deleted |Renamed "));
}

bool is_filler(std::string_view line) {
  const std::string_view words = knowledge::after_bullet(line).value_or(line);
  return text::starts_with_any(line, "> Consolidated session|> Archived session|## Session:") ||
         (words.starts_with("_(") && words.ends_with(")_")) ||
         (text::contains(words, "_<") && words.ends_with(">_"));
}

// Reads a file's lines in order, and tells what each says beyond its template.
class Content {
public:
  explicit Content(std::string_view markdown) : lines_(knowledge::read_markdown(markdown).lines) {}

  void read(size_t first, size_t end, Entry& entry) {
    const bool has_title = !knowledge::dated_title(lines_[first].text).empty();
    const std::string_view outer_heading = heading_;
    entry.context = heading_;
    const bool is_heading =
        lines_[first].kind == LineKind::heading && end == first + 1 && !has_title;
    entry.kind = is_heading || is_mechanical(entry.text) ? Kind::routine : Kind::note;
    for (size_t at = first; at < end; ++at) {
      if (const std::string words = words_at(at); !text::trim(words).empty()) {
        entry.searched.append(words).append("\n");
      }
    }
    // One entry's title says nothing about the next entry.
    heading_ = has_title && end > first + 1 ? outer_heading : heading_;
  }

private:
  std::string words_at(size_t at) {
    const auto [line, kind] = lines_[at];
    if (kind == LineKind::code || kind == LineKind::front_matter) {
      return std::string(line);
    }
    if (kind == LineKind::heading) {
      const knowledge::Heading heading = knowledge::heading_of(line);
      in_preamble_ = heading.level == 1 && at == 0;
      heading_ = heading.level > 1 ? heading.title : "";
      return std::string(in_preamble_ || is_filler(line) ? "" : heading.title);
    }
    const bool heads_table = line.starts_with('|') && at + 1 < lines_.size() &&
                             lines_[at + 1].kind == LineKind::divider &&
                             lines_[at + 1].text.starts_with('|');
    in_preamble_ = in_preamble_ && line.starts_with('>');
    const bool says = kind == LineKind::text && !heads_table && !in_preamble_ && !is_filler(line);
    return says ? knowledge::without_comments(line) : "";
  }

  std::vector<Line> lines_;
  std::string_view heading_;
  bool in_preamble_ = false;
};

// An entry of the cerebrum that has no bullet lies inside a block, yet has an id of its own. One
// with a title takes the place of all its blocks.
std::vector<knowledge::Block> cut_by_entries(const std::vector<knowledge::Block>& blocks,
                                             const std::vector<knowledge::Entry>& entries,
                                             std::string_view markdown) {
  const std::vector<std::string_view> lines = text::lines(markdown);
  std::map<size_t, knowledge::Block> by_line;
  for (const knowledge::Block& block : blocks) {
    by_line.emplace(block.line, block);
  }
  for (const knowledge::Entry& entry : entries) {
    if (!entry.title.empty()) {
      by_line.erase(by_line.lower_bound(entry.line), by_line.lower_bound(entry.end));
    }
    const std::string_view last = lines[entry.end - 1];
    by_line.emplace(
        entry.line,
        knowledge::Block{{lines[entry.line].data(), last.data() + last.size()}, entry.line});
  }
  const auto cut = std::views::values(by_line);
  return {cut.begin(), cut.end()};
}

// The id of a part finds the whole entry, and no word finds it twice.
void add_parts(const std::vector<knowledge::Entry>& cerebrum, std::vector<Entry>& entries) {
  const size_t wholes = entries.size();
  for (const knowledge::Entry& each : cerebrum) {
    for (const std::string& id : each.part_ids) {
      const Entry& whole = *std::ranges::lower_bound(
          std::span(entries).first(wholes), static_cast<int64_t>(each.line) + 1, {}, &Entry::line);
      entries.push_back({.id = id, .line = whole.line, .text = whole.text, .searched = {}});
    }
  }
}

} // namespace

std::vector<Entry> entries_of_markdown(std::string_view markdown, Origin origin) {
  std::vector<knowledge::Block> blocks = knowledge::blocks_of(markdown);
  std::vector<knowledge::Entry> cerebrum;
  if (origin == Origin::cerebrum) {
    cerebrum = knowledge::read_cerebrum(markdown).entries;
    blocks = cut_by_entries(blocks, cerebrum, markdown);
  }
  Content content(markdown);
  std::vector<Entry> entries;
  for (size_t at = 0; at < blocks.size(); ++at) {
    const auto [block, line] = blocks[at];
    Entry entry{.id = knowledge::citation_id(origin, block),
                .line = static_cast<int64_t>(line) + 1,
                .text = std::string(block),
                .searched = {}};
    const size_t end = line + 1 + static_cast<size_t>(std::ranges::count(block, '\n'));
    content.read(line, at + 1 < blocks.size() ? std::min(end, blocks[at + 1].line) : end, entry);
    entries.push_back(std::move(entry));
  }
  add_parts(cerebrum, entries);
  return entries;
}

std::string authored_stamp(std::string_view markdown) {
  std::string authored;
  size_t number = 0;
  for (const std::string_view line : text::lines(markdown)) {
    ++number;
    // Any further "<", or an escape of one, may open or close a private block.
    const bool is_routine =
        line.find('<', 1) == std::string_view::npos && line.find('\\') == std::string_view::npos &&
        (line.empty() || (line.starts_with("<!--") && line.ends_with("-->")) ||
         line.starts_with("## Session:") || line.starts_with("| Time |") ||
         line.starts_with("|---") || (line.starts_with('|') && is_mechanical(line)));
    if (!is_routine) {
      authored.append(std::to_string(number)).append(line).append("\n");
    }
  }
  return text::content_hash(authored);
}

std::vector<Entry> entries_of_bugs(const std::vector<knowledge::Bug>& bugs) {
  std::vector<Entry> entries;
  for (const knowledge::Bug& bug : bugs) {
    std::vector<std::string> fields = {bug.id, bug.message, bug.cause, bug.fix,
                                       text::join(bug.tags, " ")};
    std::erase(fields, "");
    const std::string block = text::join(fields, " — ");
    entries.push_back({.kind = bug.guessed ? Kind::routine : Kind::note,
                       .id = bug.citation,
                       .line = static_cast<int64_t>(bug.index) + 1,
                       .text = block,
                       .searched = block + "\n" + text::join(bug.files, " ")});
  }
  return entries;
}

} // namespace wolf::recall
