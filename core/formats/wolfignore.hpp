#pragma once

#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/line_ends.hpp"
#include "util/text/strings.hpp"

namespace wolf::knowledge {

// `patterns`, and then those of the project's .wolfignore, which so outrank them. Unlike git's
// files, an unreadable one is an error: it may be all that hides a file.
inline std::string with_wolfignore(const std::string& root, std::string_view patterns = "") {
  const std::string own =
      platform::read_text(platform::join_path(root, ".wolfignore")).value_or("");
  text::require_line_feeds(own, ".wolfignore");
  return std::string(patterns).append("\n").append(text::without_bom(own));
}

} // namespace wolf::knowledge
