// For text that is no note, but is stored in one or beside one.
#pragma once

#include <openwolf/boundary.hpp>

#include <string>
#include <string_view>

namespace wolf::text {

// Whether the file is written for people, so that a private tag in it counts as it does in a note.
bool is_document(std::string_view path);

// How to filter a command or a comment before it is kept for other sessions. A tag in it is only
// text, unless someone has closed a block there, as in `openwolf remember 'a
// <private>b</private>'`.
TextKind kind_to_keep(std::string_view text);

// With backticks around each private tag that stands alone, so that it opens no block in a note.
std::string with_tags_quoted(std::string_view text);

} // namespace wolf::text
