// What the index knows of one source file, and the text that it is stored as.
#pragma once

#include "contracts/symbols.hpp"
#include "modules/index/syntax/outline.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::symbols {

using Paths = std::vector<std::string>;

using anatomy::Definition;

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
};

std::string pack(const std::vector<Definition>& definitions);
std::string pack(const std::vector<syntax::Import>& imports);
std::vector<Definition> unpack_definitions(std::string_view packed);
std::vector<syntax::Import> unpack_imports(std::string_view packed);

Outline::Symbol as_symbol(const Definition& definition);

// The classes, functions and types that lie in no other of them.
std::vector<Definition> top_level(const std::vector<Definition>& definitions);

} // namespace wolf::symbols
