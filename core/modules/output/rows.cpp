#include "modules/output/rows.hpp"

#include "modules/output/rarity.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace wolf::output {
namespace {

constexpr int64_t gap_cost = 8; // Of "… lines 120-180".
// Up to so many copies of a line or a trace are shown rather than counted.
constexpr size_t most_copies = 3;

// Java and JavaScript name the failing frame first and Python last, so both ends stay, with the
// lines before and after the frames.
void keep_traces(Lines lines, std::vector<bool>& kept) {
  constexpr size_t first_lines = 4;
  constexpr size_t last_lines = 7;
  std::unordered_map<std::string, size_t> copies;
  for (auto at = lines.begin(); at != lines.end();) {
    const auto frames = std::find_if(at, lines.end(), is_indented);
    at = std::find_if_not(frames, lines.end(), is_indented);
    if (frames == at) {
      break;
    }
    const auto begin = static_cast<size_t>(frames - lines.begin()) - (frames != lines.begin());
    const auto end = static_cast<size_t>(at - lines.begin()) + (at != lines.end());
    const std::string_view last = without_timestamp(lines[end - 1]);
    std::string trace = pattern_of(lines[begin]) + pattern_of(last.substr(0, last.find(' ')));
    std::for_each(frames, at, [&](std::string_view frame) { trace += without_timestamp(frame); });
    if (++copies[trace] <= most_copies) {
      for (size_t line = begin; line < end; ++line) {
        kept[line] = kept[line] || line < begin + first_lines || line + last_lines >= end;
      }
    }
  }
}

bool are_copies(Lines lines, const Trait& trait) {
  return std::ranges::all_of(trait.lines, [&](size_t at) {
    return without_timestamp(lines[at]) == without_timestamp(lines[trait.lines.front()]);
  });
}

// For a trait of whose lines some are left out. Empty if they have too little in common.
std::string count_of(Lines lines, const Trait& trait, bool with_place) {
  const std::string pattern = pattern_of(lines[trait.lines.front()]);
  if (trait.value.empty() && !are_copies(lines, trait) &&
      !std::ranges::all_of(trait.lines,
                           [&](size_t at) { return pattern_of(lines[at]) == pattern; })) {
    return "";
  }
  return text::format(" [{} {}{}]", trait.lines.size(),
                      are_copies(lines, trait) ? "times"
                      : trait.value.empty()    ? "lines that differ in their numbers"
                                               : "such lines with " + clipped(trait.value, 40),
                      with_place ? text::format(", last at line {}", trait.lines.back() + 1) : "");
}

// Makes rows vital from the start of `rows` until `budget` is spent, and gives what is left of it.
template <class Rows> int64_t keep_within(Rows&& rows, int64_t budget) {
  for (Row& row : rows) {
    const int64_t cost = row.is_vital ? 0 : cost_of(row.text);
    if (cost > budget) {
      break;
    }
    budget -= cost;
    row.is_vital = true;
  }
  return budget;
}

} // namespace

// The first line with each trait is vital. So are all of them, rarest first, as far as `budget`
// goes.
std::vector<Row> log_rows(Lines lines, int64_t budget, bool with_places) {
  const Rarity rarity = rarity_of(lines);
  std::vector<bool> kept(lines.size());
  keep_traces(lines, kept);
  for (const Trait& trait : rarity.traits) {
    kept[trait.lines.front()] = true;
  }
  std::vector<std::string> counts(lines.size());
  for (const Trait& trait : rarity.traits) {
    const bool is_countable = trait.lines.size() > most_copies && are_copies(lines, trait);
    int64_t cost = 0;
    for (auto at = trait.lines.begin(); at != trait.lines.end() && cost <= budget; ++at) {
      cost += kept[*at] ? 0 : cost_of(lines[*at].substr(0, rare_length)) + gap_cost;
    }
    if (cost == 0 || (cost <= budget && !is_countable)) {
      budget -= cost;
      std::ranges::for_each(trait.lines, [&](size_t at) { kept[at] = true; });
    } else if (!is_indented(lines[trait.lines.front()])) {
      counts[trait.lines.front()] += count_of(lines, trait, with_places);
    }
  }
  std::vector<Row> rows;
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string shown =
        kept[at] ? clipped(lines[at], rare_length, rarity.spots[at]) : clipped(lines[at]);
    rows.push_back({at + 1, at + 1, shown + counts[at], kept[at]});
  }
  return rows;
}

std::string rare_among(Lines lines, int64_t budget) {
  std::string text;
  int64_t left_out = 0;
  for (const Row& row : log_rows(lines, budget, false)) {
    text += row.is_vital && !row.text.empty() ? row.text + "\n" : "";
    left_out += row.is_vital ? 0 : 1;
  }
  return left_out == 0 ? text : text + "… " + text::counted(left_out, "more line") + "\n";
}

std::string head_and_tail(std::vector<Row> rows, int64_t budget, int64_t head_percent) {
  int64_t left = budget;
  for (const Row& row : rows) {
    left -= row.is_vital ? cost_of(row.text) : 0;
  }
  left = std::max(left, budget / 3);
  const int64_t for_head = left * head_percent / 100;
  left += keep_within(rows, for_head) - for_head;
  keep_within(rows | std::views::reverse, left);

  std::string text;
  size_t next = 1;
  const auto close_gap = [&](size_t end) {
    text += next == end ? "" : text::format("… lines {}-{}\n", next, end - 1);
  };
  for (const Row& row : rows) {
    if (row.is_vital) {
      close_gap(row.first);
      text.append(row.text).append("\n");
      next = row.last + 1;
    }
  }
  close_gap(rows.empty() ? next : rows.back().last + 1);
  return text;
}

} // namespace wolf::output
