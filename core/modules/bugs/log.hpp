// Writes to the bug log. While it is damaged, reports wait in a file of their own.
#pragma once

#include "contracts/open.hpp"
#include "contracts/retention.hpp"

#include <openwolf/host.hpp>

namespace wolf::bugs {

Result log_bug(const Host& host, const Json& arguments);
// Enters the reports that wait. Does nothing while the log is still damaged.
void enter_waiting(const Host& host);
open::Status::Reply status(const Host& host);
// Moves what exceeds the cap to the archive, guesses first and then the longest unseen.
retention::Trim::Reply trim_log(const Host& host, const retention::Trim::Request& request);

} // namespace wolf::bugs
