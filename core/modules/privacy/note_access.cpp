#include "modules/privacy/note_access.hpp"

#include "lib/platform/paths.hpp"
#include "lib/text/strings.hpp"
#include "modules/privacy/blocks.hpp"
#include "modules/privacy/redact.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

size_t start_of_line(std::string_view text, uint64_t line) {
  size_t at = 0;
  for (; line > 1 && at < text.size(); --line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  return at;
}

std::string_view line_range(std::string_view text, uint32_t first, uint32_t last) {
  const size_t end = last == 0 ? text.size() : start_of_line(text, uint64_t{last} + 1);
  return Span{std::min(start_of_line(text, first), end), end}.of(text);
}

std::vector<std::string> sorted_blocks(std::string_view note) {
  std::vector<std::string> blocks;
  for (const Span& block : private_blocks(note)) {
    blocks.push_back(text::one_line(block.of(note)));
  }
  std::ranges::sort(blocks);
  return blocks;
}

} // namespace

bool is_note(std::string_view path) {
  if (!path.starts_with(".wolf/")) {
    return false;
  }
  const std::string extension = platform::extension_of(path);
  return extension == "md" || extension == "json";
}

std::optional<std::string> filtered_lines(std::string_view note, uint32_t first, uint32_t last) {
  const std::string filtered = redact(note);
  const std::string_view lines = line_range(filtered, first, last);
  return lines == line_range(note, first, last) ? std::nullopt : std::optional(std::string(lines));
}

bool drops_private_block(std::string_view before, std::string_view after) {
  const std::vector<std::string> kept = sorted_blocks(after);
  return std::ranges::any_of(sorted_blocks(before), [&](const std::string& block) {
    // One that was never closed may have grown.
    const auto found = std::ranges::lower_bound(kept, block);
    return found == kept.end() || !found->starts_with(block);
  });
}

} // namespace wolf::privacy
