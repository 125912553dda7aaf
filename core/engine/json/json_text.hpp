#pragma once

#include <boost/json/value.hpp>

#include <string>
#include <string_view>

namespace wolf {

// Throws Error with the line and the cause.
boost::json::value parse_json(std::string_view source);
std::string print_json(const boost::json::value& value, bool indented);

} // namespace wolf
