#pragma once

#include "contracts/service.hpp"
#include "engine/host/engine.hpp"

namespace wolf {

// As `call`, but asks this plugin even if it is switched off.
template <class Service>
typename Service::Reply call_on(Engine& engine, const Manifest& plugin,
                                const typename Service::Request& request = {}) {
  return from_wire<typename Service::Reply>(
      engine.invoke(plugin, Service::name, wire::arguments_of<Service>(request)).data);
}

} // namespace wolf
