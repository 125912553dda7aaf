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
    std::optional<int64_t> limit{};
    WOLF_FIELDS(query, file, importers, show, all, limit)
  };
  using Reply = Json; // The command's --json, which the dashboard hands to its page.
};

} // namespace wolf::symbols
