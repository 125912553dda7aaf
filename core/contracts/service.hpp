// Calls and answers a service through its type. A service is a struct such as
//
//   // What it does, in one sentence, which the service map in the docs repeats.
//   struct Create {
//     static constexpr std::string_view name = "backups.create";
//     struct Request { std::vector<std::string> files{}; WOLF_FIELDS(files) };
//     struct Reply { std::string name{}; WOLF_FIELDS(name) };
//   };
//
// A service that any plugin may answer also has `static constexpr bool is_open = true`.
// `caller` below is a Host, or the Engine.
#pragma once

#include "contracts/fields.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wolf {

// The data of each plugin that answered, with its name.
template <class Service>
using Replies = std::vector<std::pair<std::string, typename Service::Reply>>;

namespace wire {

template <class Service> Json arguments_of(const typename Service::Request& request) {
  Json arguments = to_wire(request);
  return arguments.is_null() ? Json::object() : arguments;
}

// "PLUGIN:NAME" asks one plugin.
template <class Service> std::string address_of(std::string_view plugin) {
  return std::string(plugin).append(plugin.empty() ? "" : ":").append(Service::name);
}

inline Json data_of(Json data) { return data; }
inline Json data_of(const Result& result) { return result.data; }

} // namespace wire

// Asks `plugin`, or else the first enabled plugin that offers the service.
template <class Service>
typename Service::Reply call(auto& caller, const typename Service::Request& request = {},
                             std::string_view plugin = {}) {
  return from_wire<typename Service::Reply>(wire::data_of(
      caller.invoke(wire::address_of<Service>(plugin), wire::arguments_of<Service>(request))));
}

// Asks every enabled plugin that offers the service. `more` goes to the caller's own `collect`.
template <class Service>
Replies<Service> call_all(auto& caller, const typename Service::Request& request = {},
                          auto... more) {
  Replies<Service> replies;
  for (auto& [plugin, data] :
       caller.collect(Service::name, wire::arguments_of<Service>(request), more...).members()) {
    replies.emplace_back(std::move(plugin), from_wire<typename Service::Reply>(data));
  }
  return replies;
}

// For a plugin's `invoke`:
//
//   if (const auto request = asked<Create>(name, arguments)) {
//     return answer<Create>({.name = create(request->files)});
//   }
template <class Service>
std::optional<typename Service::Request> asked(std::string_view name, const Json& arguments) {
  return name == Service::name ? std::optional(from_wire<typename Service::Request>(arguments))
                               : std::nullopt;
}

template <class Service>
Result answer(const typename Service::Reply& reply = {}, std::string text = {}) {
  return {to_wire(reply), std::move(text)};
}

} // namespace wolf
