#include "formats/cerebrum.hpp"

#include "formats/citation.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <span>
#include <tuple>

namespace wolf::knowledge {
namespace {

struct SectionWords {
  std::string_view name;
  std::string_view title;
  std::string_view prefix; // Of a heading, in lower case and with spaces for hyphens.
};

constexpr std::array<SectionWords, 5> section_words = {{
    {"preferences", "User Preferences", "user preference"},
    {"learnings", "Key Learnings", "key learning"},
    {"do-not-repeat", "Do-Not-Repeat", "do not repeat"},
    {"decisions", "Decision Log", "decision log"},
    {"other", "Other", ""},
}};

constexpr std::string_view date_shape = "0000-00-00";

bool starts_with_date(std::string_view text) {
  return std::ranges::equal(text.substr(0, date_shape.size()), date_shape, [](char c, char shape) {
    return shape == '0' ? text::is_digit(c) : c == shape;
  });
}

std::string_view first_date(std::string_view text) {
  while (!text.empty() && !starts_with_date(text)) {
    text.remove_prefix(1);
  }
  return text.substr(0, date_shape.size());
}

// What follows "[date]" or "date:"; none if `text` starts with neither.
std::optional<std::string_view> after_date(std::string_view text) {
  const size_t begin = text.starts_with('[') ? 1 : 0;
  const size_t end = begin + date_shape.size();
  if (!starts_with_date(text.substr(begin)) || end == text.size() ||
      text[end] != (begin == 1 ? ']' : ':')) {
    return std::nullopt;
  }
  text.remove_prefix(end + 1);
  return text::trim_start(text.substr(text.starts_with(':') ? 1 : 0));
}

std::string without_date(std::string_view text) {
  if (text.starts_with("**")) {
    if (const auto rest = after_date(text.substr(2))) {
      return rest->starts_with("**") ? std::string(text::trim_start(rest->substr(2)))
                                     : "**" + std::string(*rest);
    }
  }
  return std::string(after_date(text).value_or(text));
}

bool has_own_date(std::string_view line) {
  const std::string_view words = after_bullet(line).value_or(line);
  return !text::is_space(line.front()) &&
         after_date(words.substr(words.starts_with("**") ? 2 : 0)).has_value();
}

// Whether a line of text belongs to the entry whose first line is indented by `indent`.
bool continues(size_t indent, std::string_view line, bool after_gap) {
  return indent_width(line) > indent + 1 ||
         (!starts_entry(line) && (!after_gap || indent_width(line) > indent));
}

size_t end_of_entry(const std::vector<Line>& lines, size_t first) {
  const size_t indent = indent_width(lines[first].text);
  size_t end = first + 1;
  for (size_t at = end; at < lines.size(); ++at) {
    const auto [line, kind] = lines[at];
    const bool is_code = kind == LineKind::fence || kind == LineKind::code;
    if ((is_code && (at == end || indent_width(line) > 0)) ||
        (kind == LineKind::text && continues(indent, line, at > end))) {
      end = at + 1;
    } else if (kind != LineKind::blank && kind != LineKind::comment) {
      break;
    }
  }
  return end;
}

// Whether an `in` with nothing forbidden is meant as the files of a note, and is not just English.
bool is_scope_of_note(const CheckedLine& split, std::string_view line) {
  return std::ranges::any_of(split.checks, [&](const Check& check) {
    return check.kind == CheckKind::glob &&
           (text::contains(check.pattern, "*") || check.pattern.ends_with('/') ||
            (split.prose.empty() && text::contains(line, "`")));
  });
}

void read_content(std::span<const Line> lines, Entry& entry, bool with_runs = true) {
  std::string whole;
  std::string prose;
  bool has_scope = false;
  entry.checks.clear();
  for (const Line& line : lines) {
    if (line.kind == LineKind::text) {
      const std::string visible = without_comments(line.text);
      const CheckedLine split = split_checks(visible, &line != lines.data(), with_runs);
      has_scope |= is_scope_of_note(split, visible);
      entry.checks.insert(entry.checks.end(), split.checks.begin(), split.checks.end());
      whole.append(visible).append(" ");
      prose.append(split.prose).append(" ");
    } else if (line.kind == LineKind::code) {
      whole.append(line.text).append(" ");
      prose.append(line.text).append(" ");
    }
  }
  if (has_kind(entry.checks, CheckKind::after) != has_kind(entry.checks, CheckKind::run)) {
    return read_content(lines, entry, false);
  }
  if (!any_forbids(entry.checks) && (!has_scope || prose.find_first_not_of(' ') == prose.npos)) {
    entry.checks.clear();
    prose = whole;
  }
  entry.date = first_date(prose);
  entry.text = without_date(text::one_line(after_bullet(prose).value_or(prose)));
}

bool is_placeholder(const Entry& entry) {
  const std::string_view words = entry.text;
  return entry.checks.empty() && entry.title.empty() &&
         (words.empty() || (words.starts_with("_(") && words.ends_with(")_")));
}

class Reader {
public:
  explicit Reader(std::string_view markdown)
      : document_(read_markdown(markdown)), blocks_(blocks_of(markdown)) {}

  Cerebrum read() {
    for (size_t at = 0; at < document_.lines.size();) {
      const auto [line, kind] = document_.lines[at];
      if (kind == LineKind::text && in_section() && !is_table_head(at)) {
        at = result_.entries.emplace_back(entry_at(at)).end;
        continue;
      }
      if (kind == LineKind::heading) {
        read_heading(heading_of(line), at);
        if (std::optional<Entry> entry = titled_entry(at)) {
          at = entry->end;
          result_.entries.push_back(std::move(*entry));
          continue;
        }
      } else if (kind == LineKind::conflict && line.starts_with('<') && !result_.conflict) {
        result_.conflict = at;
      }
      ++at;
    }
    std::erase_if(result_.entries, is_placeholder);
    result_.unclosed = document_.unclosed;
    return std::move(result_);
  }

private:
  bool in_section() const { return !result_.sections.empty(); }

  bool is_table_head(size_t at) const {
    const std::vector<Line>& lines = document_.lines;
    return lines[at].text.starts_with('|') && at + 1 < lines.size() &&
           lines[at + 1].kind == LineKind::divider && lines[at + 1].text.starts_with('|');
  }

  bool opens_section(Heading heading) const {
    const bool in_known = in_section() && result_.sections.back().section != Section::other;
    return section_titled(heading.title) == Section::other
               ? heading.level <= section_level_ && (in_section() || heading.level > 1)
               : heading.level <= std::max<size_t>(section_level_, 2) || !in_known;
  }

  void read_heading(Heading heading, size_t at) {
    if (opens_section(heading)) {
      if (in_section()) {
        result_.sections.back().end = at;
      }
      result_.sections.push_back({section_titled(heading.title), at, document_.lines.size()});
      section_level_ = heading.level;
      section_date_ = first_date(heading.title);
    }
    group_date_ = first_date(heading.title);
  }

  Entry entry_at(size_t first) const {
    Entry entry;
    entry.section = result_.sections.back().section;
    entry.line = first;
    entry.end = end_of_entry(document_.lines, first);
    const auto lines = std::span(document_.lines).subspan(first, entry.end - first);
    read_content(lines, entry);
    if (entry.date.empty()) {
      entry.date = group_date_.empty() ? section_date_ : group_date_;
    }
    entry.id = citation_id(Origin::cerebrum, cited_text(first, lines));
    return entry;
  }

  // A bullet with a date of its own was added later, as `remember` does.
  bool ends_body(size_t at, size_t level) const {
    const auto [line, kind] = document_.lines[at];
    if (kind == LineKind::heading) {
      return heading_of(line).level <= level || opens_section(heading_of(line)) ||
             !dated_title(line).empty();
    }
    return kind == LineKind::conflict || (kind == LineKind::divider && !line.starts_with('|')) ||
           (kind == LineKind::text && has_own_date(line));
  }

  // The paragraphs, bullets, headings and code under the heading at `first`.
  std::vector<Entry> parts_under(size_t first, size_t& stop) const {
    const size_t level = heading_of(document_.lines[first].text).level;
    std::vector<Entry> parts;
    for (stop = first + 1; stop < document_.lines.size() && !ends_body(stop, level);) {
      const auto [line, kind] = document_.lines[stop];
      if (kind == LineKind::text) {
        parts.push_back(entry_at(stop));
        stop = parts.back().end;
        continue;
      }
      ++stop;
      if (kind != LineKind::blank && kind != LineKind::comment) {
        Entry& part = parts.emplace_back();
        part.line = stop - 1;
        part.end = stop;
        part.text = kind == LineKind::heading ? heading_of(line).title
                    : kind == LineKind::code  ? line
                                              : "";
      }
    }
    return parts;
  }

  // None if the heading at `first` only groups entries. Rules with checks of their own stay apart,
  // or one's scope would limit the other.
  std::optional<Entry> titled_entry(size_t first) const {
    const std::vector<Line>& lines = document_.lines;
    Entry entry;
    entry.title = dated_title(lines[first].text);
    if (entry.title.empty() || !in_section() || result_.sections.back().line == first) {
      return std::nullopt;
    }
    size_t stop = 0;
    const std::vector<Entry> parts = parts_under(first, stop);
    const bool heads_dated_entries =
        parts.empty() && stop < lines.size() &&
        (lines[stop].kind == LineKind::text ||
         heading_of(lines[stop].text).level > heading_of(lines[first].text).level);
    // As in "### 2026-05-01 Session", which is often followed by unrelated bullets.
    const bool heads_list = !heading_of(lines[first].text).title.starts_with('[') &&
                            !parts.empty() && after_bullet(lines[parts.front().line].text);
    if (heads_dated_entries || heads_list ||
        std::ranges::count_if(parts, [](const Entry& part) { return !part.checks.empty(); }) > 1) {
      return std::nullopt;
    }
    entry.section = result_.sections.back().section;
    entry.date = group_date_;
    entry.line = first;
    entry.end = parts.empty() ? first + 1 : parts.back().end;
    std::string body;
    for (const Entry& part : parts) {
      body.append(part.text).append(" ");
      entry.checks.insert(entry.checks.end(), part.checks.begin(), part.checks.end());
      entry.part_ids.push_back(part.id);
    }
    body = text::one_line(body);
    entry.text = body.empty() ? entry.title : entry.title + ": " + body;
    give_ids(entry);
    return entry;
  }

  void give_ids(Entry& titled) const {
    const std::string_view last = document_.lines[titled.end - 1].text;
    titled.id = citation_id(Origin::cerebrum,
                            {document_.lines[titled.line].text.data(), last.data() + last.size()});
    for (auto block = std::ranges::lower_bound(blocks_, titled.line, {}, &Block::line);
         block != blocks_.end() && block->line < titled.end; ++block) {
      titled.part_ids.push_back(citation_id(Origin::cerebrum, block->text));
    }
    std::erase_if(titled.part_ids, [&](auto& id) { return id.empty() || id == titled.id; });
    std::ranges::sort(titled.part_ids);
    titled.part_ids.erase(std::ranges::unique(titled.part_ids).begin(), titled.part_ids.end());
  }

  // An entry without a bullet can lie inside a block; it still needs an id of its own.
  std::string_view cited_text(size_t first, std::span<const Line> lines) const {
    const auto block = std::ranges::lower_bound(blocks_, first, {}, &Block::line);
    if (block != blocks_.end() && block->line == first) {
      return block->text;
    }
    return {lines.front().text.data(), lines.back().text.data() + lines.back().text.size()};
  }

  Document document_;
  std::vector<Block> blocks_;
  Cerebrum result_;
  size_t section_level_ = 2;
  std::string_view section_date_;
  std::string_view group_date_;
};

} // namespace

std::string_view name_of(Section section) {
  return section_words.at(static_cast<size_t>(section)).name;
}

std::string_view title_of(Section section) {
  return section_words.at(static_cast<size_t>(section)).title;
}

std::optional<Section> section_named(std::string_view name) {
  const auto found = std::ranges::find(section_words, name, &SectionWords::name);
  if (found == section_words.end()) {
    return std::nullopt;
  }
  return static_cast<Section>(found - section_words.begin());
}

Section section_titled(std::string_view title) {
  // An emoji, a number or emphasis may come first.
  title = {std::ranges::find_if(title, text::is_letter), title.end()};
  const std::string words = text::replace_all(text::lower(title), "-", " ");
  const auto found = std::ranges::find_if(
      section_words, [&](const SectionWords& each) { return words.starts_with(each.prefix); });
  return static_cast<Section>(found - section_words.begin());
}

size_t indent_width(std::string_view line) {
  return line.starts_with('\t') ? 4 : line.size() - text::trim_start(line).size();
}

bool starts_entry(std::string_view line) {
  return after_bullet(line) || line.starts_with('|') ||
         after_date(line.substr(line.starts_with("**") ? 2 : 0));
}

std::string dated_title(std::string_view line) {
  const auto [level, words] = heading_of(line);
  const size_t begin = words.starts_with('[') ? 1 : 0;
  if (level < 3 || !starts_with_date(words.substr(begin))) {
    return "";
  }
  // The brackets may hold a time too.
  std::string_view title = words.substr(begin == 1 ? std::min(words.find(']'), words.size() - 1) + 1
                                                   : date_shape.size());
  for (const std::string_view mark : {":", "- ", "– ", "— "}) {
    title = text::trim_start(title);
    title.remove_prefix(title.starts_with(mark) ? mark.size() : 0);
  }
  return text::one_line(without_comments(title));
}

bool is_cited(const Entry& entry, std::string_view typed) {
  return cites(typed, entry.id) ||
         std::ranges::any_of(entry.part_ids, [&](auto& id) { return cites(typed, id); });
}

Cerebrum read_cerebrum(std::string_view markdown) { return Reader(markdown).read(); }

std::vector<const Entry*> newest_first(const std::vector<Entry>& entries) {
  std::vector<const Entry*> ordered;
  for (const Entry& entry : entries) {
    ordered.push_back(&entry);
  }
  std::ranges::sort(ordered, [](const Entry* left, const Entry* right) {
    return std::tie(left->date, left->line) > std::tie(right->date, right->line);
  });
  return ordered;
}

} // namespace wolf::knowledge
