#pragma once

#include "contracts/ledger.hpp"
#include "modules/ledger/book.hpp"

#include <openwolf/module.hpp>

namespace wolf::ledger {

Result report_of(const Host& host, const Book& book, const Report::Request& request);

} // namespace wolf::ledger
