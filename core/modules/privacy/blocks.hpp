#pragma once

#include "modules/privacy/span.hpp"

#include <vector>

namespace wolf::privacy {

// The fences and code spans of Markdown text, in order. Stricter than Markdown, since code can
// leave a tag in view: a fence must be closed, and a span must close on its own line.
std::vector<Span> markdown_code(std::string_view text);

// The outermost <private> blocks with their tags, in order. One that is never closed runs to the
// end. An opening tag in a code span or fence that does not close it is only a mention, and
// one that follows an identifier and is never closed is code.
std::vector<Span> private_blocks(std::string_view text);

} // namespace wolf::privacy
