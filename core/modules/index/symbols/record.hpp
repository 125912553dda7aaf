// What the index knows of one source file, and the text that it is stored as.
#pragma once

#include "modules/index/syntax/outline.hpp"

#include <openwolf/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::symbols {

using Paths = std::vector<std::string>;

// No text here holds a tab or a line break.
struct Definition {
  std::string name;
  std::string container;
  std::string kind;
  int64_t start_line = 0;
  int64_t end_line = 0;
  int64_t tokens = 0;

  std::string full_name() const { return container.empty() ? name : container + "." + name; }
  bool operator==(const Definition&) const = default;
};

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

// Adds symbol, container, kind, startLine, endLine and tokens to `object`.
Json with_definition(Json object, const Definition& definition);

// The classes, functions and types that lie in no other of them.
std::vector<Definition> top_level(const std::vector<Definition>& definitions);

} // namespace wolf::symbols
