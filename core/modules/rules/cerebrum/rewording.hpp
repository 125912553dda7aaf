// An entry's words with their lists and code, as someone edits them, and back.
#pragma once

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"

namespace wolf::cerebrum {

// Without its bullet, date and checks, and not indented; a title stays a heading. `document` is the
// one that holds it.
std::string markdown_of(const knowledge::Entry& entry, const knowledge::Document& document);

// The `text` of an entry with these words. None if they would not be one whole entry.
std::optional<std::string> text_of(std::string_view markdown);

// The whole lines of an entry that takes the place of `old`, and keeps its kind of bullet.
std::string entry_lines(std::string_view markdown, const std::vector<knowledge::Check>& checks,
                        std::string_view date, std::string_view old);

} // namespace wolf::cerebrum
