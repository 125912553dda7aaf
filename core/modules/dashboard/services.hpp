#pragma once

#include "contracts/dashboard.hpp"

#include <openwolf/host.hpp>

namespace wolf::dashboard {

// Serves until Ctrl-C. If this project's dashboard is running already, gives its address.
Result run_dashboard(const Host& host, const Json& arguments);

Document::Reply read_document(const Host& host, const Document::Request& request);
Json list_proposals(const Host& host);
Json list_sessions(const Host& host);
Json timeline_of(const Host& host, const Timeline::Request& request);
Json tree_of(const Host& host, const Tree::Request& request);

} // namespace wolf::dashboard
