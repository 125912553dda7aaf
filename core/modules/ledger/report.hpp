#pragma once

#include "modules/ledger/book.hpp"

#include <openwolf/module.hpp>

namespace wolf::ledger {

Result report_of(const Book& book);

} // namespace wolf::ledger
