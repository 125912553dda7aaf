#pragma once

#include "modules/upkeep/export/tables.hpp"

namespace wolf::exports {

// RFC 4180 with LF line ends. Text that a spreadsheet would run as a formula gets a leading '.
std::string csv_of(const Table& table);

} // namespace wolf::exports
