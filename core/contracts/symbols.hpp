// The index of definitions and imports.
#pragma once

#include "contracts/anatomy.hpp"
#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::symbols {

// Lists the definitions of one file as it is now.
struct Outline {
  static constexpr std::string_view name = "symbols.outline";
  struct Request {
    std::string path{};
    WOLF_FIELDS(path)
  };
  struct Symbol {
    std::string symbol{};
    std::string container{};
    std::string kind{};
    int64_t startLine = 0; // NOLINT(readability-identifier-naming): the key in JSON.
    int64_t endLine = 0;   // NOLINT(readability-identifier-naming)
    int64_t tokens = 0;
    WOLF_FIELDS(symbol, container, kind, startLine, endLine, tokens)
  };
  struct Reply {
    std::vector<Symbol> symbols{};
    std::string problem{};
    WOLF_FIELDS(symbols, problem)
  };
};

// Makes the files of a walk the project's files, and parses those that have changed.
struct Update {
  static constexpr std::string_view name = "symbols.update";
  using Request = anatomy::Inventory;
  struct Reply { // Either the problem or the rest.
    std::optional<int64_t> symbols{};
    std::optional<int64_t> parsed{};
    std::optional<int64_t> pending{};
    std::optional<std::string> problem{};
    WOLF_FIELDS(symbols, parsed, pending, problem)
  };
};

// Gives the number of symbols and the importance of each file whose path starts with a prefix.
struct Files {
  static constexpr std::string_view name = "symbols.files";
  struct Request {
    std::string under{};
    WOLF_FIELDS(under)
  };
  struct Rank {
    std::string path{};
    int64_t symbols = 0;
    double importance = 0;
    WOLF_FIELDS(path, symbols, importance)
  };
  struct Reply {
    std::vector<Rank> files{};
    WOLF_FIELDS(files)
  };
};

// Finds definitions and files by name.
struct Find {
  static constexpr std::string_view name = "find";
  struct Request {
    std::string query{};
    std::string file{};
    std::string importers{};
    bool show = false;
    bool all = false;
    bool callers = false;
    std::optional<int64_t> limit{};
    WOLF_FIELDS(query, file, importers, show, all, callers, limit)
  };
  using Reply = Json; // The command's --json, which the dashboard hands to its page.
};

struct Uses {
  std::string target{};
  int64_t depth = 1;
  std::optional<int64_t> limit{};
  bool show = false;
  WOLF_FIELDS(target, depth, limit, show)
};

struct Place {
  std::string path{};
  int64_t line = 0;
  std::string symbol{};
  std::string container{};
  WOLF_FIELDS(path, line, symbol, container)
};

// The files of one extension or name that a search could not look into.
struct Unsearched {
  std::string kind{};
  int64_t files = 0;
  WOLF_FIELDS(kind, files)
};

struct FoundUses {
  struct Hit {
    std::string path{};
    int64_t line = 0;
    std::string symbol{};
    std::string container{};
    bool sure = false;
    int64_t depth = 1;
    Place definition{}; // What the name at that line means.
    std::optional<std::string> text{};
    WOLF_FIELDS(path, line, symbol, container, sure, depth, definition, text)
  };
  std::string query{};
  std::vector<Place> targets{};
  std::vector<Hit> hits{};
  int64_t total = 0;      // Before the limit.
  int64_t other_uses = 0; // That are no calls, such as passing the function on.
  std::vector<Unsearched> not_searched{};
  std::vector<std::string> suggestions{};
  std::optional<bool> partial{};
  WOLF_FIELDS(query, targets, hits, total, other_uses, not_searched, suggestions, partial)
};

// Lists the calls of a definition.
struct Callers {
  static constexpr std::string_view name = "callers";
  using Request = Uses;
  using Reply = FoundUses;
};

// Lists the calls in a definition.
struct Callees {
  static constexpr std::string_view name = "callees";
  using Request = Uses;
  using Reply = FoundUses;
};

// Lists every use of a definition.
struct Refs {
  static constexpr std::string_view name = "refs";
  using Request = Uses;
  using Reply = FoundUses;
};

// Lists the definitions that have changed, what reaches them, and the tests that do.
struct Impact {
  static constexpr std::string_view name = "impact";
  struct Request {
    std::vector<std::string> paths{};
    bool diff = false;
    int64_t depth = 0;
    int64_t budget = 0;
    WOLF_FIELDS(paths, diff, depth, budget)
  };
  struct Item {
    std::string path{};
    int64_t line = 0;
    std::string symbol{};
    std::string container{};
    bool sure = true;
    int64_t depth = 0;
    std::optional<bool> removed{};
    WOLF_FIELDS(path, line, symbol, container, sure, depth, removed)
  };
  struct Reply {
    std::vector<Item> changed{};
    std::vector<Item> reached{};
    std::vector<Item> tests{};
    std::vector<std::string> not_followed{}; // Changed files whose definitions are not known.
    std::optional<bool> partial{};
    WOLF_FIELDS(changed, reached, tests, not_followed, partial)
  };
};

} // namespace wolf::symbols
