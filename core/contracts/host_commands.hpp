// The program's own commands that modules run, through host.run. Each reply is its --json.
#pragma once

#include "contracts/service.hpp"

#include <string>

namespace wolf::host {

// Gives every setting, with its value and where that comes from.
struct ShowConfig {
  static constexpr std::string_view name = "config show";
  using Request = Nothing;
  using Reply = Json;
};

// Lists the installed plugins, with their faults.
struct ListPlugins {
  static constexpr std::string_view name = "plugins list";
  using Request = Nothing;
  using Reply = Json;
};

// Switches a module on.
struct EnableModule {
  static constexpr std::string_view name = "modules enable";
  struct Request {
    std::string name{};
    WOLF_FIELDS(name)
  };
  using Reply = Json;
};

// Switches a module off.
struct DisableModule {
  static constexpr std::string_view name = "modules disable";
  using Request = EnableModule::Request;
  using Reply = Json;
};

} // namespace wolf::host
