// Whether a call changes a path that a rule's `protect` or `after` names.
#pragma once

#include "modules/rules/cerebrum/shell_steps.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/clock.hpp"

#include <openwolf/module.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::cerebrum {

// `path` is from the project's root. .wolf and .git count only for a rule that names them, so that
// `*.md` leaves the agent its STATUS.md, and `*.lock` a stale index.lock.
bool covers_path(const Host& host, const Json& rule, std::string_view path);

// Each gives the first such path, from the project's root.
class Coverage {
public:
  explicit Coverage(const Host& host) : host_(host), root_(host.project_root()) {}

  std::optional<std::string> among(const Json& rule, const std::vector<File>& files) const;
  std::optional<std::string> among(const Json& rule, const std::vector<Target>& targets);

private:
  bool covers(const Json& rule, std::string_view path) const;
  std::optional<std::string> of_target(const Json& rule, const Target& target);
  std::optional<std::string> in_tree(const Json& rule, const std::string& path,
                                     const std::string& tree, std::string_view name);

  // For all the searches of one call, and well within the host's deadline of two seconds.
  static constexpr int64_t time_limit_ns = 600'000'000;

  Host host_;
  std::string root_;
  std::optional<ignore::Rules> ignored_;
  int64_t deadline_ns_ = platform::monotonic_ns() + time_limit_ns;
};

} // namespace wolf::cerebrum
