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
// True if it held private text.
bool filter_saved_output(const Host& host, const std::string& path, const OwnedEvent& event);

// The note with private text that a read of `path` would show; else empty.
std::string private_note_at(const Host& host, std::string_view path, std::string_view folder);

// For an agent that lets no hook change a result: the denial of a read, a search or a command that
// may show private text; else empty. `glob` narrows a search.
std::string objection_to(const Host& host, const OwnedEvent& event, std::string_view glob = {});

} // namespace wolf::agent
