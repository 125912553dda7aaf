// For the paths on which an agent shows the model a note and lets no module replace the result.
#pragma once

#include "contracts/privacy.hpp"

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <string>

namespace wolf::agent {

// Finds nothing while the privacy module is switched off.
template <class Service>
typename Service::Reply ask_privacy(const Host& host, const typename Service::Request& request) {
  try {
    return call<Service>(host, request);
  } catch (const Error&) {
    return {}; // The user has switched it off, or the host tells them of its fault.
  }
}

// For the file in which an agent keeps a command's long output, and to which it sends the model.
void filter_saved_output(const Host& host, const std::string& path, const OwnedEvent& event);

} // namespace wolf::agent
