// The comment in which a source file says what it is for.
#pragma once

#include <string>
#include <string_view>

namespace wolf::anatomy {

struct CommentSyntax {
  std::string_view line{};
  std::string_view open{};
  std::string_view close{};
  bool docstrings = false;
  bool one_type_a_file = false; // The comment of the first type, below the imports, is the file's.
};

// The first sentence of the first comment above the code that is no licence and no directive to a
// tool. A docstring goes before comments. Nothing if there is neither.
std::string doc_comment(std::string_view head, const CommentSyntax& syntax, std::string_view path);

// False for a ruler, or for what is left of a line that was all secret.
bool has_words(std::string_view text);

} // namespace wolf::anatomy
