// Builds the `files` of an adapter's wiring; docs/sdk-reference.md gives their meaning.
#pragma once

#include <openwolf/json.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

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

// The rest is for the wiring's `old`: what the tools that openwolf replaces have left behind.

// The entries of a JSON file that run one of those tools' scripts.
inline Json old_hooks(std::string_view path) {
  Json scripts = Json::array();
  for (const char* name : {"session-start", "pre-read", "pre-write", "post-read", "post-write",
                           "post-bash", "stop", "precompact", "user-prompt-submit", "pre-bash",
                           "post-batch", "session-end", "visibility-statusline"}) {
    scripts.push(std::string(".wolf/hooks/") + name + ".js");
  }
  return Json::object({{"kind", "hooks"}, {"path", path}, {"scripts", scripts}});
}

// A whole file, if it holds `mark`, which is given in lower case.
inline Json old_file(std::string_view path, std::string_view mark = "wolf") {
  return Json::object({{"kind", "file"}, {"path", path}, {"mark", mark}});
}

// A folder's files with these extensions, if it has the file `holds`.
inline Json old_folder(std::string_view path, std::string_view holds,
                       std::initializer_list<std::string_view> extensions) {
  return Json::object({{"kind", "folder"},
                       {"path", path},
                       {"holds", holds},
                       {"extensions", Json::array_of(extensions)}});
}

inline Json old_block(std::string_view path) {
  return Json::object({{"kind", "block"}, {"path", path}});
}

// Adds the slash commands of OpenWolf 2.x, whose names a user's own may have too.
inline Json with_old_commands(Json old, const std::string& folder) {
  for (const auto& [name, mark] : {std::pair("/designqc.md", "openwolf"),
                                   {"/handoff.md", "openwolf handoff"},
                                   {"/reframe.md", ".wolf/"},
                                   {"/security-audit.md", ".wolf/"}}) {
    old.push(old_file(folder + name, mark).set("common_name", true));
  }
  return old;
}

} // namespace wolf::wire
