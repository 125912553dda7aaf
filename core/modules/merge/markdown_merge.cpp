#include "modules/merge/versions.hpp"

#include "lib/knowledge/citation.hpp"
#include "lib/text/strings.hpp"

#include <map>

namespace wolf::merge {
namespace {

std::map<std::string, int> counted_blocks(std::string_view markdown) {
  std::map<std::string, int> counts;
  for (const knowledge::Block& block : knowledge::blocks_of(markdown)) {
    ++counts[text::normalised(block.text)];
  }
  return counts;
}

// A heading or a tag may be what the other side's new entries stand under or in.
bool can_go(std::string_view block) {
  return !block.starts_with('#') && !text::contains(text::lower(block), "private>") &&
         !text::contains(block, "```");
}

} // namespace

std::string without_removed_blocks(std::string_view both_sides, const Versions& versions) {
  std::map<std::string, int> base = counted_blocks(versions.base);
  std::map<std::string, int> ours = counted_blocks(versions.ours);
  std::map<std::string, int> theirs = counted_blocks(versions.theirs);
  std::string merged;
  size_t done = 0;
  for (const knowledge::Block& block : knowledge::blocks_of(both_sides)) {
    const std::string words = text::normalised(block.text);
    if (base[words] > 0 && ours[words] + theirs[words] <= base[words] &&
        std::min(ours[words], theirs[words]) == 0 && can_go(words)) {
      const auto start = static_cast<size_t>(block.text.data() - both_sides.data());
      merged += both_sides.substr(done, start - done);
      done = std::min(both_sides.find('\n', start + block.text.size()), both_sides.size() - 1) + 1;
    }
  }
  return merged.append(both_sides.substr(done));
}

} // namespace wolf::merge
