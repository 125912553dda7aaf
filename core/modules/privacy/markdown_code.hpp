#pragma once

#include "modules/privacy/span.hpp"

#include <vector>

namespace wolf::privacy {

// The fences and code spans of Markdown text, in order. Stricter than Markdown, since code can
// leave a tag in view: a fence must be closed, and a span must close on its own line.
std::vector<Span> markdown_code(std::string_view text);

} // namespace wolf::privacy
