// The outputs that were cut. Each function throws if .wolf/state/ cannot be written.
#pragma once

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace wolf::output {

inline constexpr size_t largest_original = 2U << 20U;

// `text` has been through the privacy filter. The oldest go, until `capacity` bytes are left.
void keep_original(const Host& host, std::string_view id, std::string_view text, int64_t capacity);
std::optional<std::string> find_original(const Host& host, std::string_view id);

// The command `openwolf output`.
Result print_original(const Host& host, const Json& arguments);

} // namespace wolf::output
