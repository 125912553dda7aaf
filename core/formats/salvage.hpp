// Reads what can be read of a damaged file.
#pragma once

#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

// The two files that git's conflict markers stand for, and both of them in one.
struct Conflict {
  std::string ours;
  std::string theirs;
  std::string both;
};

// None if the text holds no whole conflict. Markers in a code fence are an example, not one.
std::optional<Conflict> conflict_in(std::string_view text);

// The values in a text that was meant to be JSON. Stray or missing commas, quotes and brackets,
// comments and an early end are all read past, and no string is dropped.
std::vector<Json> salvaged_values(std::string_view text);
// The first of them, from our side of any conflict; null if there is none.
Json salvaged_json(std::string_view text);

struct SoundLog {
  std::string json;
  std::string damage; // Names the file, the place and the remedy. If empty, `json` is the input.
};

// A text that `read_buglog` accepts, with every record that can be read, from both sides of a
// conflict.
SoundLog sound_buglog(std::string_view bytes, std::string_view file);

} // namespace wolf::knowledge
