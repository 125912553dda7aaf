// The rules of cerebrum.md, for people, pre-commit and CI.
#pragma once

#include "contracts/service.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::cerebrum {

// The command `openwolf check`, which finds what breaks a rule in files or in a diff.
struct CheckFiles {
  static constexpr std::string_view name = "check";
  struct Request {
    std::vector<std::string> paths{};
    bool staged = false;
    std::optional<std::string> diff{};
    std::string format{};
    WOLF_FIELDS(paths, staged, diff, format)
  };
  struct Finding {
    std::string path{};
    uint64_t line = 1;
    std::string id{};
    std::string rule{};
    std::string kind{};    // The key of the check.
    std::string pattern{}; // Empty for a private rule.
    WOLF_FIELDS(path, line, id, rule, kind, pattern)
  };
  struct Reply {
    std::vector<Finding> breaches{};
    int64_t files = 0;
    int64_t rules = 0;
    std::vector<std::string> problems{}; // What keeps a rule from being checked.
    WOLF_FIELDS(breaches, files, rules, problems)
  };
};

} // namespace wolf::cerebrum
