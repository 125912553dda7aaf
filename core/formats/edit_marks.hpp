// Marks find an edit again after its lines have moved, and keep none of its text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

// Short hashes of up to three lines that `added` has and `removed` lacks. Of an edit that only
// removes, the lines around it are marked.
std::vector<std::string> marks_of_edit(std::string_view added, std::string_view removed);
// The lines of `content`, counted from 1, that the marks stand for. One that fits several lines
// stands for none.
std::vector<int64_t> marked_lines(std::string_view content, const std::vector<std::string>& marks);

} // namespace wolf::knowledge
