#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace wolf::text {

std::string format_packed(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format, compiled once. Use this rather than fmt's own functions, which are not linked.
template <class... Arguments>
std::string format(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return format_packed(pattern, fmt::make_format_args(arguments...));
}

// "12,345"
std::string grouped(int64_t number);
// "1 file", "2,000 files"
std::string counted(int64_t count, std::string_view noun);
// "980 B", "1.4 MB"
std::string byte_size(uint64_t bytes);

} // namespace wolf::text
