#pragma once

#include "contracts/host.hpp"

#include <openwolf/host.hpp>

namespace wolf::dashboard {

// An argument that the page names. It compiles only if the service's request has such a field.
template <class Service> struct Parameter {
  consteval Parameter(const char* spelled) : name(spelled) {
    if constexpr (!std::same_as<typename Service::Request, Json>) {
      std::string_view rest = Service::Request::field_names;
      while (rest.substr(0, rest.find(',')) != name) {
        rest = rest.substr(rest.find(' ')).substr(1);
      }
    }
  }
  operator std::string_view() const { return name; }

  std::string_view name; // As a base, it crashes clang 16.
};

// Runs commands and services in one project, as the command line does.
struct Calls {
  Host host;
  std::string root;

  // A worktree without a .wolf/ of its own borrows one.
  std::string wolf_folder() const {
    return root == host.project_root() ? host.notes().locate() : root + "/.wolf";
  }

  // The result is filtered, and its data is as the page gets it. Throws the command's Error.
  template <class Service>
  host::Run::Reply run(const typename Service::Request& request = {}) const {
    return run_in<Service>(host, root, request);
  }
};

} // namespace wolf::dashboard
