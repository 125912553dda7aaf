#pragma once

#include "modules/context/audit/accounts.hpp"

#include <openwolf/host.hpp>

namespace wolf::audit {

// Has the adapters read the transcripts that the request names, from the time `since` on.
Totals read_transcripts(const Host& host, const Audit::Request& request, int64_t since);
Audit::Reply findings_of(const Totals& totals);
std::string text_of(const Audit::Reply& findings, bool with_chart);

} // namespace wolf::audit
