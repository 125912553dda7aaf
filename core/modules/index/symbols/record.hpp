// What the index knows of one source file, and the text that it is stored as.
#pragma once

#include "contracts/symbols.hpp"
#include "modules/index/facts/facts.hpp"
#include "modules/index/syntax/outline.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::symbols {

using Paths = std::vector<std::string>;

// As in syntax::Symbol.
struct Definition : anatomy::Definition {
  bool is_inner = false;
  bool is_signature = false;
  std::string bases{}; // With spaces between them.

  // Found by name, but left out of outlines and maps.
  bool is_minor() const { return is_inner || kind == "var"; }
  bool operator==(const Definition&) const = default;
};

Paths paths_of(const auto& items) {
  Paths paths;
  for (const auto& item : items) {
    paths.push_back(item.path);
  }
  return paths;
}

struct Source {
  std::string path;
  std::string stamp{};
  std::string language{};
  std::string problem{};
  std::vector<Definition> definitions{};
  std::vector<syntax::Import> imports{};
  facts::Packed facts{};
};

std::string pack(const std::vector<Definition>& definitions);
std::string pack(const std::vector<syntax::Import>& imports);
std::vector<Definition> unpack_definitions(std::string_view packed);
std::vector<syntax::Import> unpack_imports(std::string_view packed);

Outline::Symbol as_symbol(const anatomy::Definition& definition);

// Those that are not minor.
std::vector<anatomy::Definition> outlined(const std::vector<Definition>& definitions);

// The classes, functions and types that lie in no other of them.
std::vector<Definition> top_level(const std::vector<Definition>& definitions);

} // namespace wolf::symbols
