#pragma once

#include "contracts/ledger.hpp"
#include "modules/ledger/summary.hpp"

#include <openwolf/module.hpp>

namespace wolf::ledger {

Result report_of(const Host& host, const Report::Request& request);
// Of the present project, with the sessions that are still running.
Extract extract_of(const Host& host, const Selection& selection);
Summary summary_of_projects(const Host& host, const Selection& selection, const std::string& by);

// Plain text, without colour.
std::string text_of(const Summary& summary, bool with_chart);

// [{pattern, description, tokens_wasted, suggestion, detected_at}], from what the selected sessions
// of the last two weeks were seen to do. A flag whose cost is not known wastes 0 tokens.
Json waste_flags(const Host& host, const Book& book, const Selection& selection);

} // namespace wolf::ledger
