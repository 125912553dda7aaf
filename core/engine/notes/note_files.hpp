#pragma once

#include "engine/project/project.hpp"

#include <openwolf/notes.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace wolf {

using Redactor = std::function<std::string(std::string_view)>;
using NoteEditor = std::function<std::optional<std::string>(std::optional<std::string_view>)>;

// The knowledge files under .wolf/, as abi/notes.h describes them.
class NoteFiles {
public:
  NoteFiles(const Project& project, Redactor redact)
      : project_(project), redact_(std::move(redact)) {}

  std::optional<std::string> read(std::string_view name) const;
  std::string stamp(std::string_view name) const;
  std::string locate(std::string_view name) const;
  // Waits up to `patience_ms` for the lock.
  void edit(std::string_view name, const NoteEditor& editor, EditOptions options,
            int64_t patience_ms) const;

private:
  std::string shared_path(std::string_view name) const;
  std::string own_copy_path(std::string_view name) const;
  std::string with_new_lines_redacted(std::string_view before, std::string_view after) const;

  const Project& project_;
  Redactor redact_;
};

} // namespace wolf
