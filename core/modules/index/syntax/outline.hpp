// What a source file defines and imports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

struct TSTree;

namespace wolf::syntax {

// A syntax tree takes some forty times the size of its text.
inline constexpr size_t source_size_limit = 4U << 20U;

struct Symbol {
  std::string name;
  // The classes and namespaces around it, joined by dots; for a section, the heading above it.
  std::string container;
  std::string kind;        // fn, method, class, type, const, var or section
  uint32_t start_line = 0; // From 1; both ends are included.
  uint32_t end_line = 0;
  size_t start_byte = 0; // In the text as given; the end is excluded.
  size_t end_byte = 0;
  bool is_inner = false;            // It lies in a function, or in the arguments of a call.
  bool is_signature = false;        // It has no body, as an overload or an interface's method.
  std::vector<std::string> bases{}; // What a type extends, as names without qualifiers.
};

struct Import {
  // As written, without quotes or <>: "./a.js", "..pkg.mod", "a/b.h", "crate::x::y", "com.x.Y".
  // Rust's `mod x;` is "self::x".
  std::string target;
  std::vector<std::string> names; // Python's `from target import names`.
};

struct Outline {
  std::string language;        // The name of its description; empty if none covers the file.
  std::vector<Symbol> symbols; // In source order.
  std::vector<Import> imports;
  std::string problem; // What is missing and why; empty if nothing is.
};

// A file's syntax tree, for whoever wants more of it than the outline.
struct Parsed {
  const TSTree* tree = nullptr;
  std::string_view grammar;
  std::string_view source;   // As the grammar read it.
  std::string_view original; // Before the repairs, which move no byte.
};
using TreeReader = std::function<void(const Parsed&, const std::vector<Symbol>&)>;

} // namespace wolf::syntax
