// What can be read, by GET /api/ROUTE.
#pragma once

#include "modules/dashboard/calls.hpp"

#include <map>
#include <vector>

namespace wolf::dashboard {

struct View {
  std::string_view route;
  unsigned topics = 0; // A change in one of them, or in the setup, outdates it.
  std::string_view service{};
  std::vector<std::string_view> parameters{}; // No other reaches the call.
  Json (*compose)(const Calls&) = nullptr;    // In place of one call.

  Json arguments_from(const std::map<std::string, std::string>& query) const;
  Json data(const Calls& calls, const Json& arguments) const;
};

const std::vector<View>& views();

} // namespace wolf::dashboard
