#pragma once

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace wolf::output {

inline constexpr size_t largest_original = 2U << 20U;

// The outputs that were cut, newest last. Opening throws if .wolf/state/ cannot be written.
class Originals {
public:
  explicit Originals(const Host& host);

  // `text` has been through the privacy filter. The oldest go, until `capacity` bytes are left.
  void keep(std::string_view id, std::string_view text, int64_t capacity) const;
  std::optional<std::string> find(std::string_view id) const;

private:
  Store store_;
};

} // namespace wolf::output
