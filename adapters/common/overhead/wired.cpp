#include "adapters/common/overhead/wired.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::overhead {
namespace {

constexpr std::string_view begin_marker = "<!-- openwolf:begin -->";
constexpr std::string_view end_marker = "<!-- openwolf:end -->";

// As it stands there, since the user may have edited it.
void add_block(const std::string& root, const Json& paths, std::vector<Block>& blocks) {
  for (const std::string& name : paths.strings()) {
    const std::string path = platform::join_path(root, name);
    if (!platform::is_file(path)) {
      continue;
    }
    const std::string content = text::normalised(content_of(path));
    const size_t begin = text::find(content, begin_marker);
    const size_t end = begin == std::string::npos ? begin : text::find(content, end_marker, begin);
    if (end != std::string::npos) {
      const std::string block = content.substr(begin, end + end_marker.size() - begin);
      const size_t body = begin + begin_marker.size();
      blocks.push_back(
          {path, block, content.substr(body, end - body), text::trim(content) == block});
    }
    return; // The agent reads only the first that exists.
  }
}

bool lists_server(const std::string& root, const Json& entry) {
  return std::ranges::any_of(entry["paths"].strings(), [&](const std::string& name) {
    return text::contains(content_of(platform::join_path(root, name)), "openwolf mcp");
  });
}

} // namespace

std::string content_of(const std::string& path) {
  return platform::is_file(path) ? platform::read_file(path).value_or("") : "";
}

Wired wired_for(Adapter& adapter, const Host& host) {
  const std::string root = host.project_root();
  Json request = Json::object({{"root", root},
                               {"home", platform::home_folder()},
                               {"command", ""},
                               {"brief", true},
                               {"mcp", Json::object({{"command", ""}, {"args", Json::array()}})}});
  Wired wired;
  bool has_server = false;
  for (const char* scope : {"project", "global"}) {
    const Json wiring = adapter.describe_wiring(request.set("scope", scope));
    for (const Json& file : wiring["files"].items()) {
      if (file["kind"] == "instructions") {
        add_block(root, file["paths"], wired.blocks);
      }
    }
    has_server = has_server || wiring["by_plugin"].boolean() || lists_server(root, wiring["mcp"]);
  }
  if (has_server) {
    for (auto& [plugin, offer] : call_all<mcp::Offer>(host)) {
      wired.server = std::move(offer);
    }
  }
  return wired;
}

} // namespace wolf::overhead
