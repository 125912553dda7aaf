#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// Dates and times become strings. Throws Error with the line and the cause.
Json parse_toml(std::string_view text);

// Where the tables, keys and comments of a TOML text are, in bytes.
struct TomlOutline {
  using Path = std::vector<std::string>;

  struct Section {
    Path path;
    size_t body = 0; // Just past the header.
    size_t end = 0;
  };

  struct Entry {
    Path path;
    bool is_inline = false;
    size_t begin = 0;
    size_t value = 0;
    size_t end = 0;
  };

  std::vector<Section> sections;          // The first is the top level.
  std::vector<Entry> entries;             // An inline table comes after its own entries.
  std::vector<std::string_view> comments; // These point into the text.
};

// Throws as parse_toml does.
TomlOutline outline_toml(std::string_view source);

} // namespace wolf
