// The end of a transcript, at a cost that does not grow with its size.
#pragma once

#include "adapters/common/transcript/records.hpp"
#include "contracts/context.hpp"

#include <functional>
#include <string>

namespace wolf::transcript {

// Offers `take` the last records that hold one of `needles`, the newest first, until it says true.
void read_tail(const std::string& path, const Needles& needles,
               const std::function<bool(const Json&)>& take);

// For an agent that writes a moment late: waits up to 0.4 s for the last such record to pass.
void wait_for_last(const std::string& path, const Needles& needles,
                   const std::function<bool(const Json&)>& passes);

// For a provider that does not say how long it keeps its cache. None keeps one for over a day.
inline constexpr int64_t longest_cache_ms = 24LL * 60 * 60 * 1000;

// After the reply that `record` holds.
context::Size size_after(const Json& record, int64_t tokens, int64_t cache_ms = longest_cache_ms);

} // namespace wolf::transcript
