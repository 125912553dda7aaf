#include "setup/wiring/hook_lines.hpp"
#include "setup/wiring/json_entries.hpp"
#include "setup/wiring/servers.hpp"

namespace wolf::wiring {

using jsonc::Editor;
using jsonc::Node;

bool has_json_server(std::string_view source, const Json& file) {
  Receipt unused;
  const Editor editor = open_for_wiring(std::string(source), false, unused);
  return follow(editor, file["at"].strings(), Node::Kind::object).route.size() == file["at"].size();
}

std::string with_json_server(std::string source, const Json& file, Receipt& receipt) {
  Editor editor = open_described(std::move(source), file, receipt);
  const Keys at = file["at"].strings();
  const Place place = follow(editor, at, Node::Kind::object);
  if (place.route.size() < at.size()) {
    if (place.node->children.empty()) {
      receipt.empty_containers[place.pointer] = editor.tail_of(*place.node);
    }
    add_member(editor, place, at, file["value"]);
  }
  return editor.source();
}

std::string without_json_server(std::string source, const Json& file, const Receipt& receipt) {
  if (!starts_server(source) || !has_json_server(source, file)) {
    return source;
  }
  Editor editor(source);
  const Place place = follow(editor, file["at"].strings(), Node::Kind::object);
  if (!starts_server(source.substr(place.node->begin, place.node->end - place.node->begin))) {
    return source;
  }
  remove_entry(editor, place.route, receipt, {});
  return without_what_we_began(editor, file, receipt);
}

} // namespace wolf::wiring
