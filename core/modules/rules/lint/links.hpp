#pragma once

#include "formats/buglog.hpp"
#include "modules/rules/lint/findings.hpp"

#include <functional>

namespace wolf::lint {

// Topic files are the agent's own memory, and are named with this before their file name.
inline constexpr std::string_view topic_prefix = "native/";

struct Library {
  std::vector<Note> notes;    // Their links are checked.
  std::vector<Note> archives; // Only pointed to.
  std::vector<knowledge::Bug> bugs;
  std::string topic_index; // The name of the note that lists the topic files.
  // Whether a Markdown link in that note leads to a file.
  std::function<bool(const Note& from, std::string_view path)> has_file;
};

void check_links(const Library& library, Findings& findings);

} // namespace wolf::lint
