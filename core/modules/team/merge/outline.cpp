#include "modules/team/merge/outline.hpp"

#include "formats/cerebrum.hpp"
#include "formats/citation.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <utility>

namespace wolf::merge {
namespace {

using knowledge::LineKind;

constexpr std::string_view bookmark_start = "<!-- openwolf:journal ";

// The length of a leading "[2026-01-05]" or "2026-01-05:", else 0.
size_t date_length(std::string_view words) {
  std::string shape(words.substr(0, 12));
  std::ranges::replace_if(shape, text::is_digit, '0');
  return shape == "[0000-00-00]" ? 12 : shape.starts_with("0000-00-00:") ? 11 : 0;
}

int count_of(std::string_view whole, std::string_view piece) {
  int count = 0;
  for (size_t at = 0; (at = text::find(whole, piece, at)) != whole.npos; ++at) {
    ++count;
  }
  return count;
}

// The lines' kinds come from the filtered note, since a heading or a fence in a private block is
// only text.
class Reader {
public:
  void take(std::string_view line, knowledge::Line visible) {
    const bool hides = line != visible.text;
    if (text::trim(line).empty() && visible.kind == LineKind::blank) {
      ++gap_;
      return;
    }
    if (!(hides && open_tags_ > 0) && !continues(line, visible)) {
      start(visible);
    }
    Part& part = outline_.back();
    part.text.append(std::exchange(gap_, 0), '\n').append(line).append("\n");
    part.hides = part.hides || hides;
    if (hides) {
      const std::string lower = text::lower(line);
      open_tags_ += count_of(lower, "<private") - count_of(lower, "</private");
    }
    in_fence_ = in_fence_ != (visible.kind == LineKind::fence);
    in_comment_ = visible.kind == LineKind::comment && !text::contains(visible.text, "-->");
    last_kind_ = visible.kind;
  }

  Outline finish() && { return std::move(outline_); }

private:
  bool continues(std::string_view line, knowledge::Line visible) const {
    const Part& part = outline_.back();
    if (part.is_heading() || visible.kind == LineKind::heading) {
      return false;
    }
    if (in_fence_ || in_comment_ || visible.kind == LineKind::front_matter) {
      return true;
    }
    if (knowledge::indent_width(line) > knowledge::indent_width(part.text) + 1) {
      return true;
    }
    if (visible.kind == LineKind::divider) {
      return gap_ == 0 && line.starts_with('|');
    }
    const bool is_open = gap_ == 0 && !is_row(part) &&
                         (last_kind_ == LineKind::text || last_kind_ == LineKind::fence);
    return is_open && (visible.kind == LineKind::fence ||
                       (visible.kind == LineKind::text && !knowledge::starts_entry(visible.text)));
  }

  void start(knowledge::Line visible) {
    Part part{.gap = std::exchange(gap_, 0), .level = entry_level, .parent = outline_.size() - 1};
    if (visible.kind == LineKind::heading) {
      part.level = knowledge::heading_of(visible.text).level;
    }
    while (outline_[part.parent].level >= part.level) {
      part.parent = outline_[part.parent].parent;
    }
    outline_.push_back(std::move(part));
    open_tags_ = 0;
  }

  Outline outline_{Part()};
  size_t gap_ = 0;
  int open_tags_ = 0;
  bool in_fence_ = false;
  bool in_comment_ = false;
  LineKind last_kind_ = LineKind::blank;
};

// Of a journal's bookmark, an index's banner and hashes, and a file's line in the index.
std::string generated_name(std::string_view entry, NoteKind kind) {
  if (entry.starts_with(bookmark_start)) {
    return std::string(entry.substr(0, entry.find(' ', bookmark_start.size())));
  }
  if (kind != NoteKind::index) {
    return "";
  }
  for (const std::string_view start : {"<!-- generated:", "> Auto-maintained"}) {
    if (entry.starts_with(start)) {
      return std::string(start);
    }
  }
  return entry.starts_with("- `") ? std::string(entry.substr(0, entry.find('`', 3))) : "";
}

} // namespace

Outline outline_of(std::string_view note, NoteKind kind, const Hide& hide) {
  std::string source = text::normalised(note);
  source += source.ends_with('\n') ? "" : "\n";
  const std::string shown = hide(source);
  const std::vector<std::string_view> lines = text::lines(source);
  const std::vector<knowledge::Line> visible = knowledge::read_markdown(shown).lines;
  if (visible.size() != lines.size() || source.find('\0') != source.npos) {
    throw Error("a version of the note is not plain UTF-8 text, so its entries cannot be merged");
  }
  Reader reader;
  for (size_t at = 0; at < lines.size(); ++at) {
    reader.take(lines[at], visible[at]);
  }
  Outline outline = std::move(reader).finish();
  for (Part& part : outline) {
    if (part.is_heading()) {
      part.name =
          text::replace_all(knowledge::folded(knowledge::heading_of(part.text).title), "-", " ");
    } else if (part.name = generated_name(part.text, kind); !part.name.empty()) {
      part.is_generated = true;
      // Two sessions can start in the same minute.
      outline[part.parent].name += part.text.starts_with(bookmark_start) ? part.name : "";
    } else {
      const std::string_view words = knowledge::after_bullet(part.text).value_or(part.text);
      part.name = text::trim(words.substr(kind == NoteKind::rules ? date_length(words) : 0));
    }
  }
  return outline;
}

bool is_row(const Part& part) { return part.text.starts_with('|'); }

bool is_table_head(const Part& part) { return is_row(part) && text::contains(part.text, "\n|"); }

bool is_furniture(const Part& part) {
  return part.text.starts_with("<!--") || is_table_head(part) ||
         part.text.find_first_not_of("-*_= \n") == std::string::npos;
}

} // namespace wolf::merge
