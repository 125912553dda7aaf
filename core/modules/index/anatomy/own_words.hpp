// The places where a file says what it is for. Each function gives nothing if it does not.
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

inline constexpr size_t names_in_a_description = 8;

// "Exports a, b" or "Defines a, b", from the lines that start in column 0. Nothing if there are no
// such names. The default export comes first, and so does a name like the file's.
std::string list_definitions(std::string_view head, std::string_view path,
                             size_t most = names_in_a_description);

// The front matter's description or title, else the first heading, in Markdown, reStructuredText
// or AsciiDoc. In plain text, "#" starts no heading.
std::string markup_title(std::string_view head, bool has_hash_headings);
// The text of the first HTML element of this name.
std::string element_text(std::string_view head, std::string_view name);
// The top-level "description". The text may be cut short, so it is not parsed whole.
std::string json_description(std::string_view head);
// The `description` of the package in TOML, INI or YAML.
std::string settings_description(std::string_view head);

} // namespace wolf::anatomy
