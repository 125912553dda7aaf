#include "setup/mcp_wiring.hpp"

#include "engine/project/locations.hpp"
#include "setup/wiring/hook_lines.hpp"
#include "setup/wiring/server_mark.hpp"
#include "util/text/format.hpp"

namespace wolf {

Json mcp_launch() {
  const std::string script = text::format("{} {}", wiring::launch_path, wiring::server_mark);
  return Json::object({{"command", "sh"}, {"args", Json::array({"-c", script})}});
}

wiring::Agent mcp_wiring(const std::vector<wiring::Agent>& agents) {
  Json files = Json::array();
  Json notices = Json::array();
  for (const wiring::Agent& agent : agents) {
    const Json file = agent.description["mcp"];
    if (file.is_object()) {
      files.push(file);
    }
    if (file.has("notice")) {
      notices.push(file["notice"]);
    }
  }
  return {std::string(mcp_name), Json::object({{"files", files}, {"notices", notices}})};
}

bool is_mcp_enabled(const Engine& engine, const Place& place) {
  const Manifest* adapter = engine.catalog().find(mcp_name);
  if (adapter == nullptr) {
    return false;
  }
  const Config user_only({.user = user_path("config.toml")});
  return (place.is_global ? user_only : engine.config())
      .resolve(adapter->on_switch())
      .value.boolean();
}

} // namespace wolf
