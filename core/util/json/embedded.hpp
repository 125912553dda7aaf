#pragma once

#include <openwolf/json.hpp>

#include <string_view>

namespace wolf::jsonc {

// The last object in `prose` that has one of `keys`, which are separated by spaces; else null.
// Models put a fence around their JSON, and their thoughts and drafts before it.
Json last_object_in(std::string_view prose, std::string_view keys);

} // namespace wolf::jsonc
