#include "modules/privacy/hidden_text.hpp"

#include "modules/privacy/blocks.hpp"
#include "modules/privacy/note_access.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>

namespace wolf::privacy {
namespace {

constexpr char is_public = ' ';
constexpr char is_hidden = 'h';
constexpr char is_tag = 't';

// Less than this of a line may be there by chance: as all that a line shows, and amid other text.
constexpr size_t shortest_piece = 8;
constexpr size_t shortest_quote = 16;
constexpr size_t shortest_cut_quote = 40;
constexpr size_t longest_label = 400;

void collect(const std::string& folder, bool is_top, std::vector<std::string>& paths) {
  for (const auto& [name, type] : platform::list_folder(folder)) {
    const std::string path = platform::join_path(folder, name);
    try {
      if (type == platform::FileType::folder) {
        if (!is_top || name != "state") {
          collect(path, false, paths);
        }
      } else if (is_note(".wolf/" + name)) {
        paths.push_back(path);
      }
    } catch (const Error&) {
      // A folder that we cannot list must not cost the other notes their filter.
    }
  }
}

// As "12:", "12-", "12<tab>" and "12)" end a line's label, or "plan.md:" does.
bool ends_label(std::string_view label) {
  const std::string_view before = label.substr(0, label.size() - 1);
  return is_one_of(label.back(), ":-\t) ") && !before.empty() &&
         (text::is_digit(before.back()) || before.ends_with(".md") || before.ends_with(".json"));
}

// Where the file's own text may begin, in rising order.
std::vector<size_t> starts_of_text(std::string_view line) {
  std::vector<size_t> starts{skip_blanks(line, 0)};
  const size_t marks = skip_any(line, 0, "+-<>|* \t");
  for (size_t at = 1; at < std::min(line.size(), longest_label); ++at) {
    if (at <= marks || ends_label(line.substr(0, at))) {
      starts.push_back(skip_blanks(line, at));
    }
  }
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  return starts;
}

std::vector<Span> hidden_runs(std::string_view marks, size_t offset) {
  std::vector<Span> runs;
  for (size_t at = marks.find_first_not_of(is_public); at != marks.npos;) {
    const size_t end = std::min(marks.find(is_public, at), marks.size());
    runs.push_back({offset + at, offset + end});
    at = marks.find_first_not_of(is_public, end);
  }
  return runs;
}

} // namespace

std::vector<std::string> notes_in(const std::string& folder) {
  std::vector<std::string> paths;
  collect(folder, true, paths);
  return paths;
}

std::vector<PrivateNote> private_notes_in(const std::string& folder) {
  std::vector<PrivateNote> notes;
  for (const std::string& path : notes_in(folder)) {
    try {
      if (std::string text = text_of_note(path); !private_blocks(text).empty()) {
        notes.push_back({path, std::move(text)});
      }
    } catch (const Error&) {
      // Nor must a note that we cannot read.
    }
  }
  return notes;
}

HiddenText::HiddenText(const std::vector<PrivateNote>& notes) {
  for (const PrivateNote& note : notes) {
    add_note(text::without_bom(note.text));
  }
  for (const Span& run : hidden_runs(marks_, 0)) {
    if (run.size() >= shortest_quote) {
      stretches_.emplace(run.of(lines_).substr(0, shortest_quote), run);
    }
  }
}

void HiddenText::add_note(std::string_view note) {
  std::string marks(note.size(), is_public);
  for (const Span& block : private_blocks(note)) {
    const std::string_view text = block.of(note);
    marks.replace(block.begin, block.size(), block.size(), is_hidden);
    if (const size_t opener = text.find('>') + 1; text.starts_with('<')) {
      marks.replace(block.begin, opener, opener, is_tag);
    }
    if (const size_t at = text.rfind("</"); at != text.npos && text.ends_with('>')) {
      marks.replace(block.begin + at, text.size() - at, text.size() - at, is_tag);
    }
  }
  for (const std::string_view line : text::lines(note)) {
    const auto marks_of = [&](std::string_view part) {
      return std::string_view(marks).substr(static_cast<size_t>(part.data() - note.data()),
                                            part.size());
    };
    const std::string_view trimmed = text::trim(line);
    if (!trimmed.empty() && marks_of(trimmed).find_first_not_of(is_public) != line.npos &&
        starts_inside_.emplace(line, marks_of(trimmed).front() == is_hidden).second) {
      add_line(trimmed, marks_of(trimmed));
    }
  }
}

void HiddenText::add_line(std::string_view line, std::string_view marks) {
  lines_.append(line).push_back('\n');
  marks_.append(marks).push_back(is_public);
  if (marks.find(is_tag) == marks.npos) {
    return;
  }
  // A diff or a backup shows the line as it was before its tags were added.
  for (size_t at = 0; at < line.size(); ++at) {
    if (marks[at] != is_tag) {
      lines_.push_back(line[at]);
      marks_.push_back(marks[at]);
    }
  }
  lines_.push_back('\n');
  marks_.push_back(is_public);
}

std::vector<Span> HiddenText::in_listed_line(std::string_view line) const {
  line = text::trim_end(line);
  std::vector<Span> found;
  std::vector<size_t> starts = starts_of_text(line);
  // From the shortest reading on: where that is in no note, no longer one is.
  std::ranges::reverse(starts);
  for (const size_t start : starts) {
    const std::string_view piece = line.substr(start);
    const size_t somewhere = text::find(lines_, piece);
    if (somewhere == lines_.npos) {
      break;
    }
    const size_t whole = text::find(lines_, std::string("\n").append(piece).append("\n"));
    // A rule, a fence or a brace tells nothing, and other files have them too.
    const bool tells =
        std::ranges::any_of(piece, [](char c) { return text::is_alnum(c) || c & 0x80; });
    if (tells && (whole != lines_.npos || piece.size() >= shortest_piece)) {
      const size_t at = whole != lines_.npos ? whole + 1 : somewhere;
      found = hidden_runs(std::string_view(marks_).substr(at, piece.size()), start);
    }
  }
  return found;
}

std::vector<Span> HiddenText::quoted_in(std::string_view line) const {
  std::vector<Span> found;
  for (size_t at = 0; !stretches_.empty() && at + shortest_quote <= line.size();) {
    size_t longest = 0;
    const auto [first, last] = stretches_.equal_range(line.substr(at, shortest_quote));
    for (auto each = first; each != last; ++each) {
      const std::string_view stretch = each->second.of(lines_);
      const auto same = static_cast<size_t>(std::ranges::mismatch(stretch, line.substr(at)).in1 -
                                            stretch.begin());
      if (same == stretch.size() || same >= shortest_cut_quote) {
        longest = std::max(longest, same);
      }
    }
    if (longest > 0) {
      found.push_back({at, at + longest});
    }
    at += std::max<size_t>(longest, 1);
  }
  return found;
}

bool HiddenText::is_woven_into(std::string_view line) const {
  return std::ranges::any_of(hidden_runs(marks_, 0), [&](const Span& run) {
    const std::string_view marks = run.of(marks_);
    size_t at = 0;
    for (const std::string_view word : text::split(run.of(lines_), ' ')) {
      at = line.find(word, at);
      if (at == line.npos) {
        return false;
      }
    }
    return run.size() >= shortest_piece && marks.find(is_tag) == marks.npos;
  });
}

bool HiddenText::has_line(std::string_view line) const {
  return starts_inside_.contains(std::string(line));
}

bool HiddenText::starts_inside_block(std::string_view line) const {
  const auto found = starts_inside_.find(std::string(line));
  return found != starts_inside_.end() && found->second;
}

} // namespace wolf::privacy
