#pragma once

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::exports {

// Each row is a flat object. Its text has been through the privacy filter.
struct Table {
  std::vector<std::string> columns;
  Json rows = Json::array();
};

Table sessions_table(const Host& host);
Table bugs_table(const Host& host);

} // namespace wolf::exports
