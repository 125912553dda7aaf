#pragma once

#include "modules/ledger/book.hpp"

#include <openwolf/module.hpp>

namespace wolf::ledger {

Result report_of(const Host& host, const Book& book, const Json& arguments);

} // namespace wolf::ledger
