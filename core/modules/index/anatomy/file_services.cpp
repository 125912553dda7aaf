#include "modules/index/anatomy/file_services.hpp"

#include "modules/index/anatomy/catalogue.hpp"

namespace wolf::anatomy {
namespace {

IndexedText text_of_row(const FileRow& row) {
  // A file that is too large was never opened.
  constexpr uint64_t bytes_per_token = 4;
  return {.path = row.path,
          .tokens = row.is_listed() ? row.tokens : static_cast<int64_t>(row.size / bytes_per_token),
          .description = row.description};
}

} // namespace

Verify::Reply verify_files(Host host, const Settings& settings,
                           const std::vector<std::string>& paths) {
  const Index index(host);
  Catalogue catalogue(host, settings);
  catalogue.note_summary();
  Changes changes;
  std::vector<IndexedText> files;
  for (const std::string& path : paths) {
    const std::optional<FileRow> known = index.find(path);
    std::optional<FileRow> row = catalogue.current_row(path);
    if (known.has_value() != row.has_value() || (row && row->stamp != known->stamp)) {
      changes[path] = row;
    }
    if (row && row->may_be_text()) {
      row->description = index.improved_description(path).value_or(row->description);
      files.push_back(text_of_row(*row));
    }
  }
  index.apply(changes);
  return {.files = std::move(files), .changed = !changes.empty()};
}

IndexedTexts texts_among(const std::vector<FileRow>& rows) {
  IndexedTexts texts;
  for (const FileRow& row : rows) {
    if (row.may_be_text()) {
      texts.files.push_back(text_of_row(row));
    }
  }
  return texts;
}

} // namespace wolf::anatomy
