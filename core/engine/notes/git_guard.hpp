// Keeps edits of the notes from changing what `git status` shows.
#pragma once

#include "engine/project/project.hpp"

#include <cstdint>
#include <string_view>

namespace wolf {

// Holds for every project of this process while it lives.
class GitGuard {
public:
  // What becomes of an edit that git would show. One of a derived file is always passed over.
  enum class Mode : uint8_t { off, refuse, pass_over };

  explicit GitGuard(Mode mode);
  GitGuard(const GitGuard&) = delete;
  GitGuard& operator=(const GitGuard&) = delete;
  ~GitGuard();

  static Mode mode();
  // Whether the file under .wolf/ may be written now, or the folder deleted.
  static bool allows(const Project& project, std::string_view name, bool is_derived);

private:
  Mode outer_;
};

} // namespace wolf
