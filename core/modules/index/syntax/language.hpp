#pragma once

#include "modules/index/syntax/grammar.hpp"
#include "modules/index/syntax/outline.hpp"

#include <mutex>
#include <optional>

namespace wolf::syntax {

// A section runs from its heading to the last text before the next heading that is not deeper.
Outline outline_of_markdown(std::string_view markdown);
// Collects the symbols and imports in one walk, which skips every subtree that can hold neither.
Outline outline_of_code(const Grammar& grammar, const Tree& tree, std::string_view source);

struct Language {
  std::string name;
  std::string file;
  std::string toml;                       // The file's text, until it is parsed.
  std::optional<Description> description; // None until then, or if it is broken.
  std::string library;                    // Empty if it is missing.

  // Whether a file with one of its shared extensions is written in it.
  bool recognises(std::string_view source) const;
  // Throws Error.
  Outline outline(std::string_view source, const TreeReader& reader) const;

private:
  void load() const;
  Outline parse(std::string_view source, const TreeReader& reader) const;

  mutable std::once_flag loading_;
  mutable std::unique_ptr<Grammar> grammar_;
  mutable std::string load_problem_;
};

} // namespace wolf::syntax
