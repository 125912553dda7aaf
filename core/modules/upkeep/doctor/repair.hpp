#pragma once

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::doctor {

struct Repair {
  std::string file;
  std::string fault;
  std::string remedy;
  std::string before;
  std::string after; // Empty if the fault is left to the user.
};

std::vector<Repair> needed_repairs(const Host& host);
// Throws Error if the file has changed since it was looked at.
void apply(const Host& host, const Repair& repair);

} // namespace wolf::doctor
