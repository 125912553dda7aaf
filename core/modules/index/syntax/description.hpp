// A language's TOML description, as docs/index.md defines it.
#pragma once

#include "modules/index/syntax/repairs.hpp"

#include <openwolf/json.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace wolf::syntax {

using Words = std::vector<std::string>;

// FIELD:TYPE|TYPE=TEXT|TEXT chooses among a node's children. Each part may be left out.
struct Step {
  std::string field;
  Words types;
  Words texts;
};

// No steps select the node itself.
using Selector = std::vector<Step>;

struct Match {
  Words nodes;
  std::vector<Selector> when;
  std::vector<Selector> unless;
  Words keywords; // The node's parent starts with one of them.
  Words parents;  // Its types.
};

enum class Scope : uint8_t { none, type, space, file };

struct DefineRule {
  Match match;
  std::string kind; // Empty for what only contains symbols.
  Selector name;
  std::string called; // The name of what has none.
  Selector container;
  Scope scope = Scope::none;
  bool upper_case = false;
  std::vector<Selector> bodies; // Of functions whose definitions count, as a module's do.
  std::vector<Selector> bases;
  bool signature = false;
  bool inner = false;
  bool first = false;
  bool dotted = false;
};

struct ImportRule {
  Match match;
  Selector target;
  Selector names;
  std::string prefix;
  bool lists = false;
  bool first = false;
};

struct Description {
  Words extensions;
  Words file_names;
  Words shared_extensions;
  Words line_starts;
  bool headings = false;
  std::vector<Repair> repairs;
  std::string grammar;
  std::string function;
  Words enter;
  Words wrappers;
  Words prefixes;
  Words import_words;
  Words inner_words;
  Words ignored_containers;
  std::map<std::string, Selector, std::less<>> unwrap;
  std::map<std::string, Selector, std::less<>> qualifiers;
  std::map<std::string, Selector, std::less<>> patterns;
  std::vector<DefineRule> definitions;
  std::vector<ImportRule> imports;
};

// Throws Error naming the key that is wrong.
Description read_description(const std::string& name, const Json& table);

bool is_among(const Words& words, std::string_view word);

} // namespace wolf::syntax
