// The project's paths, for the look-ups that resolving an import needs. A file is its position in
// the list.
#pragma once

#include "modules/index/symbols/record.hpp"

#include <optional>
#include <unordered_map>

namespace wolf::symbols {

using FileIds = std::vector<size_t>;

class FileTree {
public:
  // `paths` must outlive the tree.
  explicit FileTree(const Paths& paths);

  const std::string& path(size_t file) const { return paths_[file]; }
  std::optional<size_t> file(std::string_view folder, std::string_view relative) const;
  // The files directly in `folder` whose names end in `ending`.
  FileIds files_in(std::string_view folder, std::string_view ending) const;

  // The one path whose last parts are `suffix`; none if there are several.
  std::optional<size_t> only_file(std::string_view suffix) const;
  std::optional<std::string> only_folder(std::string_view suffix) const;

private:
  const Paths& paths_;
  std::unordered_map<std::string_view, size_t> files_;
  std::unordered_map<std::string_view, FileIds> folders_;
  // Spelled backwards and sorted, so that a suffix is a range.
  Paths reversed_files_;
  Paths reversed_folders_;
};

} // namespace wolf::symbols
