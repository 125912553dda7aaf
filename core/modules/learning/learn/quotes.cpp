#include "modules/learning/learn/quotes.hpp"

#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace wolf::learn {
namespace {

std::string own_words(std::string_view turn) {
  std::string words;
  knowledge::Fences fences;
  for (const std::string_view whole : text::lines(turn)) {
    const std::string_view line = text::trim(whole);
    if (!fences.take(line) && !line.empty() && !line.starts_with('>') && !line.starts_with("```")) {
      words += text::one_line(line) + "\n";
    }
  }
  return words;
}

// Whether the sentence ends before `at`. In doubt it goes on: a longer quote keeps its meaning.
bool ends_sentence(std::string_view lines, size_t at) {
  const std::string_view before = lines.substr(0, at);
  if (before.ends_with("。") || at + 1 == lines.size()) {
    return true;
  }
  const bool has_stop = before.ends_with('!') || before.ends_with('?') ||
                        (before.ends_with('.') && !before.ends_with("e.g.") &&
                         !before.ends_with("i.e.") && !before.ends_with("z.B."));
  const bool is_wrapped = lines[at + 1] >= 'a' && lines[at + 1] <= 'z';
  return lines[at] == '\n' ? has_stop || !is_wrapped : lines[at] == ' ' && has_stop;
}

struct Match {
  size_t differences = 0;
  size_t start = 0;
  size_t end = 0;
};

// The part of `text` with the least edit distance to `quote` (Sellers, 1980).
Match closest(std::string_view quote, std::string_view text) {
  constexpr size_t longest_searched = 8000;
  if (const size_t at = text::find(text, quote); at != text::npos) {
    return {0, at, at + quote.size()};
  }
  // For each start of the quote, its best match that ends at the present place.
  std::vector<Match> column(quote.size() + 1);
  for (size_t size = 0; size < column.size(); ++size) {
    column[size].differences = size;
  }
  Match best = column.back();
  for (size_t end = 1; end <= std::min(text.size(), longest_searched); ++end) {
    Match diagonal = std::exchange(column[0], {0, end, end});
    for (size_t size = 1; size < column.size(); ++size) {
      Match match{diagonal.differences + (quote[size - 1] == text[end - 1] ? 0 : 1), diagonal.start,
                  end};
      for (const Match& other : {column[size - 1], column[size]}) {
        if (other.differences + 1 < match.differences) {
          match = {other.differences + 1, other.start, end};
        }
      }
      diagonal = std::exchange(column[size], match);
    }
    best = column.back().differences < best.differences ? column.back() : best;
  }
  return best;
}

} // namespace

std::optional<Passage> passage_like(std::string_view quote, std::string_view turn) {
  const std::string lines = own_words(turn);
  auto [differences, start, end] =
      closest(text::lower(quote), text::replace_all(text::lower(lines), "\n", " "));
  if (differences > quote.size() / 6) {
    return std::nullopt;
  }
  // A loose match may reach into the space between two sentences.
  for (; start < end && text::is_space(lines[start]); ++start) {
  }
  for (; end > start && text::is_space(lines[end - 1]); --end) {
  }
  for (; start > 0 && !ends_sentence(lines, start - 1) &&
         !std::string_view(lines).substr(0, start).ends_with("。");
       --start) {
  }
  for (; end < lines.size() && !ends_sentence(lines, end); ++end) {
  }
  return Passage{text::one_line(lines.substr(start, end - start)), differences};
}

} // namespace wolf::learn
