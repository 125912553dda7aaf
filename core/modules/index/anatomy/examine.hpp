// From a file on disk to its row in the index, in two steps: one that any thread may run, and one
// that needs the host.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/host.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::anatomy {

inline constexpr uint64_t max_file_size = 1U << 20U;

// The values are stored.
enum class LeftOut : uint8_t { no = 0, binary = 1, too_large = 2, secret = 3, unreadable = 4 };

struct FileRow {
  std::string path;
  uint64_t size = 0;
  std::string stamp{};
  int64_t tokens = 0;
  std::string description{};
  LeftOut left_out = LeftOut::no;
  bool despite_ignore = false; // Git ignores the path, but tracks the file.
  std::string names{};         // If the description lists some names, that list with all of them.
  std::string imported{};      // The names that it imports.

  bool is_listed() const { return left_out == LeftOut::no; }
  bool may_be_text() const { return is_listed() || left_out == LeftOut::too_large; }
};

struct Reading {
  FileRow row;
  bool changed = true; // If not, `row` is the known one and the file was not opened.
  std::string head{};  // Not yet redacted.
  std::string names{}; // Nor are these. They are the whole file's, if it is longer than its head.
};

class Examiner {
public:
  Examiner(Host host, const Settings& settings);

  // Safe on any thread. None if `path` is no regular file. `known` is its earlier row, or null.
  std::optional<Reading> read(const std::string& path, const FileRow* known) const;
  // Adds the description. Only for the thread that may call the host.
  FileRow finish(Reading reading) const;

  // Says whether the description changed. `uses_of` counts the files that import a name.
  bool put_used_names_first(FileRow& row,
                            const std::function<int64_t(std::string_view)>& uses_of) const;

  // Both steps.
  std::optional<FileRow> examine(const std::string& path, const FileRow* known = nullptr) const;

private:
  std::string fitted(std::string_view description) const;

  Host host_;
  std::string root_;
  size_t description_length_;
};

} // namespace wolf::anatomy
