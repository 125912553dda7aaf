#include "modules/privacy/results.hpp"

#include "modules/privacy/blocks.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/colours.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace wolf::privacy {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view opener = "<private> ";
constexpr size_t longest_path = 400;

enum class NoteText : uint8_t { unknown, note, other_file };

// Git's folder may hold copies of the notes.
bool names_note(std::string_view path) {
  return text::contains(path, ".wolf/") || text::contains(path, ".git/");
}

// Where the text begins in "12:text", "L12- text" or "  Line 12: text"; 0 in any other line.
size_t after_line_number(std::string_view line) {
  size_t at = skip_blanks(line, 0);
  at += line.substr(at).starts_with("Line ") ? 5U : char_at(line, at) == 'L' ? 1U : 0U;
  const size_t end = skip(line, at, text::is_digit);
  return end > at && is_one_of(char_at(line, end), ":-") ? end + 1 : 0;
}

// For a path that starts in a folder which we do not know, or in a commit.
NoteText source_by_name(std::string_view path) {
  const std::string extension = platform::extension_of(path);
  if (names_note(path) || extension.empty() || extension == "md" || extension == "json") {
    return NoteText::unknown;
  }
  return std::ranges::all_of(extension, text::is_letter) && !text::contains(path, " ")
             ? NoteText::other_file
             : NoteText::unknown;
}

class Sieve {
public:
  Sieve(std::string_view text, const CallResult& result, const HiddenText& hidden)
      : text_(text), result_(result), hidden_(hidden), erased_(text.size()) {}

  std::optional<std::string> run() {
    const std::vector<std::string_view> lines = text::lines(text_);
    for (Lines rest = lines; !rest.empty();) {
      rest = rest.subspan(rest.front().starts_with("@@") && diff_of_ != NoteText::unknown
                              ? take_hunk(rest)
                              : take_line(rest.front()));
    }
    end_unknown_lines();
    std::string kept;
    for (size_t at = 0; at < text_.size(); ++at) {
      if (!erased_[at] || is_one_of(text_[at], "\r\n")) {
        kept += text_[at];
      }
    }
    return kept.size() == text_.size() ? std::nullopt : std::optional(std::move(kept));
  }

private:
  size_t offset_of(std::string_view part) const {
    return static_cast<size_t>(part.data() - text_.data());
  }

  void erase(std::string_view part) {
    std::fill_n(erased_.begin() + static_cast<ptrdiff_t>(offset_of(part)), part.size(), true);
  }

  void erase(std::string_view line, const std::vector<Span>& spans) {
    for (const Span& span : spans) {
      erase(span.of(line));
    }
  }

  void erase_known(std::string_view line) {
    erase(line, hidden_.in_listed_line(line));
    erase(line, hidden_.quoted_in(line));
  }

  // A word diff weaves two versions of a line into one, and `diff -y` sets them side by side.
  void erase_rearranged(std::string_view line) {
    if ((diff_of_ == NoteText::note || text::contains(line, "[-") || text::contains(line, "{+")) &&
        hidden_.in_listed_line(line).empty() && hidden_.is_woven_into(line)) {
      erase(line);
    }
    if (text::contains(line, "\t")) {
      for (const std::string_view column : text::split(line, '\t')) {
        erase(column, hidden_.in_listed_line(column));
      }
    }
  }

  // By the tags, which also finds what only an earlier version of a note held. The lines follow one
  // another in the note, and may begin or end inside a block.
  void erase_blocks(Lines lines) {
    std::string joined(opener);
    for (const std::string_view line : lines) {
      joined.append(line).push_back('\n');
    }
    std::vector<Span> blocks = private_blocks(joined);
    const auto first = std::ranges::find_if(
        lines, [](std::string_view line) { return std::ranges::any_of(line, text::is_alnum); });
    const bool closes_early = !blocks.empty() && blocks.front().end < joined.size();
    if (!closes_early && (first == lines.end() || !hidden_.starts_inside_block(*first))) {
      blocks = private_blocks(joined.replace(0, opener.size(), opener.size(), ' '));
    }
    size_t start = opener.size();
    auto block = blocks.begin();
    for (const std::string_view line : lines) {
      const size_t end = start + line.size();
      for (; block != blocks.end() && block->begin < end; ++block) {
        const size_t from = std::max(block->begin, start);
        erase(line.substr(from - start, std::clamp(block->end, from, end) - from));
        if (block->end > end) {
          break;
        }
      }
      start = end + 1;
    }
  }

  size_t take_hunk(Lines rest) {
    end_unknown_lines();
    const auto end = std::find_if(rest.begin() + 1, rest.end(), [](std::string_view line) {
      return !line.empty() && !is_one_of(line.front(), " +-\\");
    });
    const Lines hunk(rest.begin() + 1, end);
    for (const std::string_view line : hunk) {
      // A list that the next command printed looks like more of the hunk.
      if (diff_of_ == NoteText::note || hidden_.has_line(line)) {
        erase_known(line);
        erase_rearranged(line);
      }
    }
    if (diff_of_ == NoteText::note) {
      // Git heads a hunk with some earlier line of the file.
      const std::string_view head = rest.front();
      if (const size_t close = head.find(" @@"); close != head.npos) {
        erase(head.substr(skip_any(head, close + 1, "@")));
      }
      for (const char other_side : {'+', '-'}) {
        std::vector<std::string_view> side;
        for (const std::string_view line : hunk) {
          if (!line.empty() && line.front() != other_side && line.front() != '\\') {
            side.push_back(line.substr(1));
          }
        }
        erase_blocks(side);
      }
    }
    return hunk.size() + 1;
  }

  NoteText source_of(std::string_view path) {
    if (path.empty() || path.size() > longest_path) {
      return NoteText::unknown;
    }
    const auto [known, is_new] = sources_.emplace(path, NoteText::unknown);
    if (is_new && platform::is_file(platform::join_path(result_.folder, path))) {
      const std::string real = platform::real_path(platform::join_path(result_.folder, path));
      known->second = names_note(path) || names_note(real) ? NoteText::note : NoteText::other_file;
    }
    return known->second;
  }

  // A search names the file in each line, as "FILE:" or "FILE-12-", or once above its lines.
  std::pair<NoteText, size_t> place_of(std::string_view line) {
    if (const size_t start = after_line_number(line); start > 0) {
      return {heading_, start};
    }
    std::string_view name = line.substr(line.starts_with("File: ") ? 6 : 0);
    name.remove_suffix(name.ends_with(':') ? 1 : 0);
    heading_ = line == "--" ? heading_ : NoteText::unknown;
    for (size_t at = 0; at < std::min(line.size(), longest_path); ++at) {
      const size_t number = after_line_number(line.substr(at + 1));
      if (line[at] == ':' || (line[at] == '-' && number > 0)) {
        NoteText source = source_of(line.substr(0, at));
        if (source == NoteText::unknown && number > 0) {
          source = source_by_name(line.substr(0, at));
        }
        if (source != NoteText::unknown && at + 1 < line.size()) {
          return {source, at + 1 + number};
        }
        if (line[at] == ':') {
          break;
        }
      }
    }
    if (line != "--" && !name.starts_with(' ') && name.find('.') != name.npos) {
      heading_ = source_of(name);
    }
    return {NoteText::unknown, 0};
  }

  size_t take_line(std::string_view line) {
    if (line.starts_with("diff --git ") || line.starts_with("diff --cc ")) {
      diff_of_ = names_note(line) || text::contains(result_.folder, "/.wolf")
                     ? NoteText::note
                     : NoteText::other_file;
    }
    const auto [source, start] = place_of(line);
    // A note's own line may begin with a file's name.
    if (source == NoteText::unknown || hidden_.has_line(line)) {
      unknown_ = {unknown_.size() == 0 ? offset_of(line) : unknown_.begin,
                  offset_of(line) + line.size()};
      if (result_.reaches_notes) {
        erase(line, hidden_.in_listed_line(line));
        erase_rearranged(line);
      }
      erase(line, hidden_.quoted_in(line));
      return 1;
    }
    end_unknown_lines();
    if (source == NoteText::note) {
      erase_known(line);
      const std::string_view own = line.substr(start);
      erase_blocks({&own, 1});
    }
    return 1;
  }

  // They may be another program's, so a tag that is never closed hides nothing.
  void end_unknown_lines() {
    const std::string_view lines = std::exchange(unknown_, {}).of(text_);
    if (result_.reaches_notes) {
      for (const Span& block : private_blocks(std::string(lines) + "\n")) {
        if (block.end <= lines.size()) {
          erase(block.of(lines));
        }
      }
    }
  }

  std::string_view text_;
  const CallResult& result_;
  const HiddenText& hidden_;
  std::vector<bool> erased_;
  std::map<std::string_view, NoteText> sources_;
  NoteText diff_of_ = NoteText::unknown;
  NoteText heading_ = NoteText::unknown;
  Span unknown_;
};

} // namespace

std::optional<std::string> without_hidden_text(const CallResult& result, const HiddenText& hidden) {
  const std::string plain = text::without_colours(result.text);
  return Sieve(plain, result, hidden).run();
}

} // namespace wolf::privacy
