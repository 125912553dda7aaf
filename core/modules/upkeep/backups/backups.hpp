// The folders under backups/ in the private folder, each named for the minute in which it was made.
// While that is read-only they are made in .wolf/backups/, from where the host takes them in.
#pragma once

#include "contracts/backups.hpp"

#include <openwolf/host.hpp>

namespace wolf::backups {

// Copies the notes, and the project's `files`. If the newest backup holds just that, it serves.
std::string create(const Host& host, const std::vector<std::string>& files = {});
Result list(const Host& host);
Result restore(const Host& host, std::string_view name, const std::vector<std::string>& only,
               bool dry_run);
// Deletes all but the newest `keep`, and gives the names of those that go.
std::vector<std::string> prune(const Host& host, size_t keep, bool dry_run);

} // namespace wolf::backups
