#pragma once

#include "contracts/learn.hpp"

#include <openwolf/host.hpp>

namespace wolf::learn {

Result run_pass(const Host& host, const Json& arguments);
Result review_rules(const Host& host, const Review::Request& arguments);
Result manage_preferences(const Host& host, const Preferences::Request& arguments);

} // namespace wolf::learn
