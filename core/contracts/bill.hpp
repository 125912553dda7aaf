// What a token costs, counted in uncached input tokens. Providers' prices differ by model, but keep
// these proportions closely enough to compare parts of one bill.
#pragma once

namespace wolf::bill {

inline constexpr double cache_read = 0.1;
inline constexpr double cache_write = 1.25;
inline constexpr double cache_write_1h = 2; // To a cache that is kept for an hour.
inline constexpr double output = 5;

} // namespace wolf::bill
