// Takes an older tool's part out of one text. `old` is an item of a wiring description's `old`.
#pragma once

#include "setup/wiring/receipt.hpp"

#include <string>
#include <string_view>

namespace wolf::wiring {

// Whether the text names one of the item's `scripts`, with either slash.
bool names_old_script(std::string_view source, const Json& old);

// These throw Refusal, and give a blank text if nothing else is left and the receipt allows it.
// A hook in which the user has chained a command of their own stays.
std::string without_old_hooks(std::string source, const Json& old, const Receipt& receipt);
std::string without_old_item(std::string source, const Json& old, const Receipt& receipt);

// Instructions that have no markers: a heading and paragraphs that are known by their starts.
std::string without_old_preamble(std::string_view source, const Json& old);

} // namespace wolf::wiring
