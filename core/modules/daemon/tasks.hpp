// A project's cron-manifest.json, and the record of its runs in cron-state.json.
#pragma once

#include "contracts/daemon.hpp"

#include <openwolf/host.hpp>

#include <vector>

namespace wolf::daemon {

Json state_of(const Host& host);

// Those that the daemon is to run.
std::vector<Plan::Task> scheduled_tasks(const Host& host);
Result list_tasks(const Host& host);
// With the task's retries. A task that fails them all becomes a dead letter.
Result run_task(const Host& host, std::string_view id);
Result clear_dead_letters(const Host& host, std::string_view id);

} // namespace wolf::daemon
