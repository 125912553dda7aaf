// Edits JSON text in place, so that what people wrote around a change keeps every byte. Each
// function takes the text of one array or object that is known to parse.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::jsonc {

struct Item {
  std::string key;        // Empty in an array.
  std::string_view value; // Borrows the container's text.
};

std::vector<Item> items_of(std::string_view container);

// `text` with `part`, a view into it, replaced.
std::string spliced(std::string_view text, std::string_view part, std::string_view with);
// These take the indentation from the container's last item, else from its closing bracket.
std::string with_item(std::string_view array, const Json& item, std::string_view line_end);
std::string with_member(std::string_view object, std::string_view key, const Json& value,
                        std::string_view line_end);

} // namespace wolf::jsonc
