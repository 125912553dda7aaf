// One file's line in anatomy.md:  - `name` — description (~N tok)
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::anatomy {

// Stands for the size in the entry of a file that is gone, when its description is worth keeping.
inline constexpr std::string_view not_indexed = "(not indexed)";

// It borrows from its line.
struct Entry {
  std::string_view name;
  std::string_view description;
  std::optional<int64_t> tokens;
  std::string_view before_size; // The line up to "(~N tok)".
};

// Also reads the older tools' spellings. None for a bullet that is prose.
std::optional<Entry> parse_entry(std::string_view line);
std::string format_entry(std::string_view name, std::string_view description, int64_t tokens);
std::string format_size(int64_t tokens);

// Six hex digits by which a later scan, on any machine, knows a description as generated.
std::string fingerprint(std::string_view path, std::string_view description);

} // namespace wolf::anatomy
