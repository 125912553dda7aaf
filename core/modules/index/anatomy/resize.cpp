#include "modules/index/anatomy/render.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::anatomy {
namespace {

// Whatever can hide an entry, or put it in another folder than its section's.
bool is_plain(std::string_view document) {
  // For such short marks with a rare first byte, this is ten times as fast as `text::find`.
  return !text::any_of_list(
      "<p|<P|```|~~~|\n### |\n<<<<<<< |\n>>>>>>> |Last scanned", '|',
      [&](std::string_view mark) { return document.find(mark) != document.npos; });
}

// Without it the line counts as someone's own, until rendering finds that it is ours.
bool has_fingerprint(std::string_view document, const FileRow& row) {
  return row.description.empty() ||
         text::find(document, " " + fingerprint(row.path, row.description) + " ",
                    text::find(document, fingerprints_start)) != std::string_view::npos;
}

std::string entry_of(const FileRow& row) {
  return "\n" + format_entry(platform::file_name_of(row.path), row.description, row.tokens);
}

// The file's one entry, from the line end before it. Empty unless it differs in its size at most.
std::string_view generated_entry(std::string_view document, const FileRow& row) {
  const std::string_view folder = platform::parent_of(row.path);
  const size_t heading =
      text::find(document, "\n## " + std::string(folder.empty() ? "." : folder) + "/\n");
  const std::string entry = entry_of(row);
  const size_t start = text::find(document, entry.substr(0, entry.rfind("(~") + 2), heading);
  const size_t end = text::find(document, "\n## ", heading + 1);
  if (start == std::string::npos || start > end || !has_fingerprint(document, row)) {
    return {};
  }
  // A merge can leave an entry twice, and rendering drops the second.
  const std::string name = entry.substr(0, entry.find("` ", 4) + 2);
  const std::string_view section = document.substr(0, end);
  if (text::find(section, name, text::find(section, name, heading) + 1) != std::string::npos) {
    return {};
  }
  const size_t size = std::min(document.find('\n', start + 1), document.size()) - start;
  const std::optional<Entry> old = parse_entry(document.substr(start + 1, size - 1));
  if (!old || !old->tokens || old->description != row.description ||
      document[start + size - 1] != ')') {
    return {};
  }
  return document.substr(start, size);
}

} // namespace

std::optional<std::string> with_new_sizes(std::string_view document, const Changes& changes) {
  if (!is_plain(document)) {
    return std::nullopt;
  }
  std::string resized(document);
  for (const auto& [path, row] : changes) {
    const std::string_view old = row && row->is_listed() ? generated_entry(resized, *row) : "";
    if (old.empty()) {
      return std::nullopt;
    }
    resized.replace(static_cast<size_t>(old.data() - resized.data()), old.size(), entry_of(*row));
  }
  return resized;
}

bool lists_as_generated(std::string_view document, const FileRow& row) {
  return !generated_entry(document, row).empty() && is_plain(document);
}

} // namespace wolf::anatomy
