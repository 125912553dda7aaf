// Screenshots of a site's pages.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::designqc {

// Lists the last run's screenshots; before the first run there is only the empty list.
struct Report {
  static constexpr std::string_view name = "designqc.report";
  struct Capture {
    std::string file{};
    std::string viewport{};
    std::string route{};
    WOLF_FIELDS(file, viewport, route)
  };
  using Request = Nothing;
  struct Reply {
    std::optional<std::string> captured_at{};
    std::vector<Capture> captures{};
    std::optional<int64_t> total_size_kb{};
    std::optional<int64_t> estimated_tokens{};
    WOLF_FIELDS(captured_at, captures, total_size_kb, estimated_tokens)
  };
};

} // namespace wolf::designqc
