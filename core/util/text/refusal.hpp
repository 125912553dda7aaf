#pragma once

#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <string_view>

namespace wolf {

// A fault in a text whose file the thrower does not know; `in_file` adds the name.
class Refusal : public Error {
public:
  Refusal(std::string_view source, size_t offset, std::string_view cause_and_fix)
      : Error(text::format("line {}: {}", std::ranges::count(source.substr(0, offset), '\n') + 1,
                           cause_and_fix)) {}
  // For an error that names its line already.
  explicit Refusal(const Error& error) : Error(error) {}
};

template <class Action> auto in_file(std::string_view name, Action&& action) {
  try {
    return action();
  } catch (const Refusal& refusal) {
    throw Error(text::format("{}: {}", name, refusal.what()));
  }
}

} // namespace wolf
