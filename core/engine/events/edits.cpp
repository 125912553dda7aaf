#include "engine/events/edits.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/strings.hpp"

namespace wolf {
namespace {

void widen_fragment(std::string_view content, OwnedFile& file) {
  constexpr size_t none = std::string_view::npos;
  const std::string old_text = text::normalised(file.removed);
  size_t at = old_text.empty() ? none : text::find(content, old_text);
  if (at == none) {
    return;
  }
  std::string removed;
  std::string added;
  while (at != none && added.size() <= platform::default_size_limit) {
    const size_t start = at == 0 ? 0 : content.rfind('\n', at - 1) + 1;
    size_t copied = start;
    size_t end = at;
    // Further occurrences on the lines of this one belong to the same piece.
    while (at <= end && added.size() <= platform::default_size_limit) {
      added.append(content.substr(copied, at - copied)).append(file.added);
      copied = at + old_text.size();
      end = copied <= end ? end : std::min(content.find('\n', copied), content.size());
      at = file.edit == Edit::every_fragment ? text::find(content, old_text, copied) : none;
    }
    added.append(content.substr(copied, end - copied)).append("\n");
    removed.append(content.substr(start, end - start)).append("\n");
  }
  file.removed = std::move(removed);
  file.added = std::move(added);
  file.edit = Edit::lines;
}

} // namespace

void complete_edit(const Project& project, OwnedFile& file) {
  if (file.edit == Edit::lines) {
    return;
  }
  const std::string path = project.absolute_path(file.path);
  std::optional<std::string> content;
  try {
    content = platform::read_text(path);
  } catch (const Error&) {
    return; // Too large or unreadable: modules judge the edit as the agent gave it.
  }
  if (file.edit == Edit::whole_file) {
    file.change = file.change == Change::remove ? Change::remove
                  : content                     ? Change::modify
                                                : Change::create;
    file.removed = std::move(content).value_or("");
  } else if (content) {
    widen_fragment(text::normalised(*content), file);
  }
}

} // namespace wolf
