// Puts the names that other files import most at the start of "Exports a, b". A name is counted
// wherever it is imported from, which needs no parser and sees through index files. Two files with
// the same name in them share its count; that can only change an order.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace wolf::anatomy {

// Whether the file's language imports definitions by their names.
bool imports_by_name(std::string_view path);

// The names in the imports of `head`, once each, with a space after each.
std::string imported_names(std::string_view head);

// The first few of a list_definitions, by their weight and then in their order.
std::string shortlist(std::string_view list,
                      const std::function<int64_t(std::string_view)>& weight_of);

} // namespace wolf::anatomy
