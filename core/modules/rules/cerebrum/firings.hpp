// How often each entry reached a model, by the session logs that are kept.
#pragma once

#include "contracts/cerebrum.hpp"

#include <string_view>

namespace wolf::cerebrum {

// The `once` of a note starts with one of these and the entry's id, which its delivery then names.
inline constexpr std::string_view shown_key = "cerebrum.note ";
inline constexpr std::string_view warned_key = "cerebrum.warning ";

Firings::Reply count_firings(const Host& host);

} // namespace wolf::cerebrum
