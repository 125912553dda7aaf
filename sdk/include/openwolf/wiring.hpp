// Builds the `files` of an adapter's wiring; docs/sdk-reference.md gives their meaning.
#pragma once

#include <openwolf/json.hpp>

#include <initializer_list>
#include <string_view>

namespace wolf::wire {

struct Hook {
  std::string_view event;
  std::string_view matcher{};
};

// A JSON file in the layout that several agents share:
//   {"hooks": {EVENT: [{"matcher": MATCHER, "hooks": [HANDLER]}]}}
inline Json hooks_file(std::string_view path, std::initializer_list<Hook> hooks,
                       const Json& handler) {
  Json entries = Json::array();
  for (const Hook& hook : hooks) {
    Json group = hook.matcher.empty() ? Json() : Json::object({{"matcher", hook.matcher}});
    entries.push(Json::object({{"at", Json::array({"hooks", hook.event})},
                               {"value", group.set("hooks", Json::array({handler}))}}));
  }
  return Json::object({{"kind", "json"}, {"path", path}, {"entries", entries}});
}

inline Json own_file(std::string_view path, std::string_view content) {
  return Json::object({{"kind", "file"}, {"path", path}, {"content", content}});
}

inline Json instructions(std::initializer_list<std::string_view> paths) {
  return Json::object({{"kind", "instructions"}, {"paths", Json::array_of(paths)}});
}

// For the wiring's `mcp`: the entry `value` at `at`, in the first of `paths` that exists.
inline Json json_server(std::initializer_list<std::string_view> paths,
                        std::initializer_list<std::string_view> at, const Json& value) {
  return Json::object({{"kind", "json_server"},
                       {"paths", Json::array_of(paths)},
                       {"at", Json::array_of(at)},
                       {"value", value}});
}

inline Json toml_server(std::initializer_list<std::string_view> paths,
                        std::initializer_list<std::string_view> at, const Json& value) {
  return json_server(paths, at, value).set("kind", "toml_server");
}

} // namespace wolf::wire
