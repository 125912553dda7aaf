#include "modules/merge/versions.hpp"

#include "lib/knowledge/citation.hpp"
#include "lib/knowledge/markdown.hpp"
#include "lib/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::merge {
namespace {

using Counts = std::map<std::string, int>;

Counts counted_blocks(std::string_view markdown) {
  Counts counts;
  for (const knowledge::Block& block : knowledge::blocks_of(markdown)) {
    ++counts[text::normalised(block.text)];
  }
  return counts;
}

Counts counted_lines(std::string_view markdown) {
  Counts counts;
  for (const std::string_view line : text::lines(text::without_bom(markdown))) {
    ++counts[std::string(line)];
  }
  return counts;
}

// For each piece of the union, how many copies it has beyond those that the two sides' edits leave.
Counts surplus_of(std::string_view both_sides, const Versions& versions,
                  Counts (*count)(std::string_view)) {
  Counts base = count(versions.base);
  Counts ours = count(versions.ours);
  Counts theirs = count(versions.theirs);
  Counts surplus = count(both_sides);
  for (auto& [piece, copies] : surplus) {
    const int wanted =
        std::max(ours[piece] + theirs[piece] - base[piece], std::min(ours[piece], theirs[piece]));
    copies = base[piece] > 0 ? copies - wanted : 0;
  }
  return surplus;
}

// A heading or a tag may be what the other side's new entries stand under or in.
bool can_go(std::string_view block) {
  return !block.starts_with('#') && !text::contains(text::lower(block), "private>") &&
         !text::contains(block, "```");
}

} // namespace

int64_t mixed_blocks(std::string_view both_sides, const Versions& versions) {
  const Counts ours = counted_blocks(versions.ours);
  const Counts theirs = counted_blocks(versions.theirs);
  return std::ranges::count_if(counted_blocks(both_sides), [&](const auto& block) {
    return !ours.contains(block.first) && !theirs.contains(block.first);
  });
}

std::string without_removed_blocks(std::string_view both_sides, const Versions& versions) {
  Counts copies = counted_blocks(both_sides);
  Counts spare_blocks = surplus_of(both_sides, versions, counted_blocks);
  // A block that one side only continued looks removed, but its lines are still wanted.
  Counts spare_lines = surplus_of(both_sides, versions, counted_lines);
  std::set<std::pair<std::string_view, std::string>> placed;
  std::string_view heading;
  std::string merged;
  size_t done = 0;
  for (const knowledge::Block& block : knowledge::blocks_of(both_sides)) {
    const std::string words = text::normalised(block.text);
    if (block.text.starts_with('#')) {
      heading = knowledge::heading_of(text::lines(block.text).front()).title;
    }
    // A second copy under another heading stays, since that decides whether a rule is enforced.
    const bool is_repeat = !placed.emplace(heading, words).second;
    const Counts lines = counted_lines(words);
    if (spare_blocks[words] > 0 && (is_repeat || spare_blocks[words] == copies[words]) &&
        can_go(words) && std::ranges::all_of(lines, [&](const auto& line) {
          return spare_lines[line.first] >= line.second;
        })) {
      --spare_blocks[words];
      --copies[words];
      std::ranges::for_each(lines,
                            [&](const auto& line) { spare_lines[line.first] -= line.second; });
      const auto start = static_cast<size_t>(block.text.data() - both_sides.data());
      merged += both_sides.substr(done, start - done);
      done = std::min(both_sides.find('\n', start + block.text.size()), both_sides.size() - 1) + 1;
    }
  }
  return merged.append(both_sides.substr(done));
}

} // namespace wolf::merge
