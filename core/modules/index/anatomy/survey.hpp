// Looks at every file of the project, on all cores, and opens only those that have changed.
#pragma once

#include "contracts/anatomy.hpp"
#include "modules/index/anatomy/index.hpp"
#include "modules/index/anatomy/settings.hpp"

#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace wolf::anatomy {

struct Survey {
  Changes files; // Every file that the ignore rules keep, even if it is left out.
  std::vector<std::string> unreadable_folders;
  int64_t examined = 0;      // How many were new or had changed.
  int64_t pending = 0;       // How many the time limit left for later; `files` lacks them.
  std::string fingerprint{}; // Differs if any file does.
};

// On the monotonic clock.
inline constexpr int64_t no_deadline = std::numeric_limits<int64_t>::max();
int64_t deadline_after(std::optional<int64_t> time_limit_ms);

// `on_batch` gets the rows that differ from `known`, a few hundred at a time, on the calling
// thread. If it stores them, hooks never wait long and an interrupted scan keeps its work.
// It stops after the first batch with changes that ends past the deadline, and so always gains.
Survey survey_project(Host host, const Settings& settings, const Rows& known, TrackedFiles& tracked,
                      const std::function<void(const Changes&)>& on_batch,
                      int64_t deadline_ns = no_deadline);

// Surveys the project and brings the index in line with it.
Survey survey_into_index(Host host, const Settings& settings, const Index& index,
                         int64_t deadline_ns);

// The paths that may hold text and are no secret.
Inventory text_files(const Survey& survey);

} // namespace wolf::anatomy
