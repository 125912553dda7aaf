// The project's paths, for the look-ups that resolving an import needs. A file is its position in
// the list.
#pragma once

#include "modules/index/symbols/record.hpp"

#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace wolf::symbols {

using FileIds = std::vector<size_t>;

class FileTree {
public:
  // `paths` must outlive the tree.
  explicit FileTree(const Paths& paths) : paths_(paths) {}

  const std::string& path(size_t file) const { return paths_[file]; }
  std::optional<size_t> file(std::string_view folder, std::string_view relative) const;
  // The files directly in `folder` whose names end in `ending`.
  FileIds files_in(std::string_view folder, std::string_view ending) const;

  // The one path whose last parts are `suffix`; none if there are several.
  std::optional<size_t> only_file(std::string_view suffix) const;
  std::optional<std::string> only_folder(std::string_view suffix) const;

private:
  using Folders = std::unordered_map<std::string_view, FileIds>;

  // Made when it is first needed, by whichever thread that is.
  template <class Value> class Lazy {
  public:
    const Value& get(const auto& fill) const {
      std::call_once(state_->first, [&] { fill(state_->second); });
      return state_->second;
    }

  private:
    using State = std::pair<std::once_flag, Value>;
    std::unique_ptr<State> state_ = std::make_unique<State>();
  };

  const Folders& folders() const;
  size_t slot_of(const std::vector<uint32_t>& slots, std::string_view path) const;

  const Paths& paths_;
  // A hash table of each file's position plus one. It takes one allocation, not one a file.
  Lazy<std::vector<uint32_t>> slots_;
  Lazy<Folders> folders_;
  // Spelled backwards and sorted, so that a suffix is a range.
  Lazy<Paths> reversed_files_;
  Lazy<Paths> reversed_folders_;
};

} // namespace wolf::symbols
