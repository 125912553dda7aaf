// Citation ids such as "c-3edc10". They come from the text alone, so every tool that reads a
// .wolf/ folder gives a block the same id. Pass text that has been through the privacy filter.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

enum class Origin : char {
  status = 's',
  cerebrum = 'c',
  memory = 'm',
  buglog = 'b',
  native = 'n',
  other = 'x',
};

// What one id stands for.
struct Block {
  std::string_view text;
  size_t line = 0; // Of its start, counted from 0.
};

// A blank line ends a block; a heading, bullet or table row in column 0 starts one. Fences and
// comments get no special treatment, or ids would differ from those already cited.
std::vector<Block> blocks_of(std::string_view markdown);

// Trimmed and lower-cased, with each run of white space as one space, all by Unicode.
std::string folded(std::string_view text);
std::string citation_id(Origin origin, std::string_view block);
// `typed` may be in any case, in square brackets, or the six digits alone.
bool cites(std::string_view typed, std::string_view id);

} // namespace wolf::knowledge
