#include "adapters/common/transcript/typed.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::transcript {
namespace {

// Where the first element of this name lies; npos if there is none.
std::pair<size_t, size_t> find_element(std::string_view text, std::string_view tag) {
  const std::string opening = text::format("<{}", tag);
  size_t start = text::find(text, opening);
  while (start != text::npos && text.substr(start + opening.size(), 1).find_first_of("> ") != 0) {
    start = text::find(text, opening, start + opening.size());
  }
  const std::string closing = text::format("</{}>", tag);
  const size_t end = start == text::npos ? start : text::find(text, closing, start);
  return {end == text::npos ? end : start, end + closing.size()};
}

// Within a line of words, the user is only speaking of the element.
bool is_mention(std::string_view before, std::string_view element, std::string_view after) {
  before = text::trim(before.substr(before.rfind('\n') + 1));
  after = text::trim(after.substr(0, after.find('\n')));
  return !before.empty() && !before.ends_with('>') && !after.empty() && !after.starts_with('<') &&
         !text::contains(element, "\n");
}

std::string without_element(std::string_view text, std::string_view tag) {
  std::string kept;
  for (;;) {
    const auto [start, end] = find_element(text, tag);
    if (start == text::npos) {
      return kept.append(text);
    }
    const bool stays =
        is_mention(text.substr(0, start), text.substr(start, end - start), text.substr(end));
    kept.append(text.substr(0, stays ? end : start));
    text.remove_prefix(end);
  }
}

bool is_one_wrapper(std::string_view text) {
  const std::string_view opening = text.substr(0, text.find_first_of("> \n"));
  return opening.starts_with('<') && text::contains(opening, "-") &&
         find_element(text, opening.substr(1)) == std::pair<size_t, size_t>(0, text.size());
}

} // namespace

std::string without_wrappers(std::string_view prompt,
                             std::initializer_list<std::string_view> tags) {
  std::string kept(prompt);
  for (const std::string_view tag : tags) {
    kept = without_element(kept, tag);
  }
  for (const std::string_view tag :
       {"system-reminder", "system-instruction", "system_instruction", "task-notification"}) {
    kept = without_element(kept, tag);
  }
  const std::string_view words = text::trim(kept);
  return std::string(is_one_wrapper(words) ? "" : words);
}

std::string_view content_of(std::string_view text, std::string_view tag) {
  const auto [start, end] = find_element(text, tag);
  if (start == text::npos) {
    return "";
  }
  const std::string_view element = text.substr(start, end - start);
  const std::string_view opened = element.substr(0, element.rfind('<'));
  return opened.substr(opened.find('>') + 1);
}

} // namespace wolf::transcript
