#include "setup/wiring/hook_entries.hpp"

#include "setup/wiring/hook_lines.hpp"
#include "setup/wiring/json_entries.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::wiring {
namespace {

using jsonc::Editor;
using jsonc::Node;

constexpr std::string_view hook_command = "openwolf hook ";

struct WantedArray {
  Keys at;
  std::vector<Json> values;
};

std::vector<WantedArray> wanted_arrays(const Json& file) {
  std::vector<WantedArray> arrays;
  for (const Json& entry : file["entries"].items()) {
    const Keys at = entry["at"].strings();
    auto array = std::ranges::find(arrays, at, &WantedArray::at);
    if (array == arrays.end()) {
      array = arrays.insert(array, {at, {}});
    }
    array->values.push_back(entry["value"]);
  }
  return arrays;
}

bool has_hook_member(const Node& node, std::string_view agent) {
  return node.is_object() && std::ranges::any_of(node.children, [&](const Node& member) {
           return runs_hook(member.scalar.view(), agent) || has_hook_member(member, agent);
         });
}

void find_hooks(const Node& node, std::string_view agent, Route& route, std::vector<Route>& found) {
  for (size_t index = 0; index < node.children.size(); ++index) {
    const size_t count = found.size();
    route.push_back(index);
    find_hooks(node.children[index], agent, route, found);
    if (node.is_array() && found.size() == count && has_hook_member(node.children[index], agent)) {
      found.push_back(route);
    }
    route.pop_back();
  }
}

// The innermost array items that run the hook, the last first, so that removing one moves no other.
std::vector<Route> hooks_in(const Node& node, std::string_view agent) {
  Route route;
  std::vector<Route> found;
  find_hooks(node, agent, route, found);
  std::ranges::reverse(found);
  return found;
}

// The first member of a hook that runs ours among other commands, unless `wanted` holds just that.
const Node* find_chained_hook(const Node& node, std::string_view agent, std::string_view wanted) {
  for (const Node& child : node.children) {
    const std::string_view command = child.scalar.view();
    if (node.is_object() && runs_hook(command, agent) && chains_commands(command) &&
        command != portable_hook_line(agent) && !text::contains(wanted, child.scalar.dump())) {
      return &child;
    }
    if (const Node* found = find_chained_hook(child, agent, wanted)) {
      return found;
    }
  }
  return nullptr;
}

bool is_in_order(const Node& array, const std::vector<Json>& values, std::string_view agent) {
  const std::string wanted = Json::array_of(values).dump();
  return jsonc::covers(array, Json::array_of(values)) &&
         hooks_in(array, agent).size() == hooks_in(*jsonc::parse(wanted).root, agent).size();
}

// The one hook of ours in `array`, or null.
const Node* only_hook_in(const Node& array, std::string_view agent) {
  const std::vector<Route> routes = hooks_in(array, agent);
  return routes.size() == 1 ? place_of(array, routes.front()).node : nullptr;
}

// Gives our hook its new command where it stands. Taking it out would move the hooks after it.
void renew_in_place(Editor& editor, const WantedArray& array, std::string_view agent) {
  const jsonc::Document wanted = jsonc::parse(Json::array_of(array.values).dump());
  const Node* model = only_hook_in(*wanted.root, agent);
  for (size_t index = 0; model != nullptr && index < model->children.size(); ++index) {
    const Node& member = model->children[index];
    const Place place = follow(editor, array.at, Node::Kind::array);
    const Node* hook =
        place.route.size() == array.at.size() ? only_hook_in(*place.node, agent) : nullptr;
    if (hook == nullptr || !runs_hook(member.scalar.view(), agent)) {
      continue;
    }
    const auto old = std::ranges::find(hook->children, member.key, &Node::key);
    if (old == hook->children.end()) {
      editor.append(*hook, member.key, member.scalar);
    } else if (old->scalar != member.scalar) {
      editor.set_scalar(*old, member.scalar);
    }
  }
}

void add_entry(Editor& editor, const Keys& at, const Json& value) {
  const Place place = follow(editor, at, Node::Kind::array);
  if (place.route.size() == at.size()) {
    return editor.append(*place.node, "", value);
  }
  add_member(editor, place, at, Json::array({value}));
}

} // namespace

bool holds_whole(std::string_view source, std::string_view name, char joiner) {
  for (size_t at = 0; (at = text::find(source, name, at)) != std::string_view::npos;) {
    at += name.size();
    if (at == source.size() || !(text::is_word(source[at]) || source[at] == joiner)) {
      return true;
    }
  }
  return false;
}

bool runs_hook(std::string_view source, std::string_view agent) {
  return holds_whole(source, std::string(hook_command).append(agent), '-');
}

bool chains_commands(std::string_view command) {
  const std::string rest = text::replace_all(command, "|| true", "");
  return text::contains(rest, "&&") || text::trim(rest).find_first_of(";|\n") != std::string::npos;
}

bool runs_any_hook(std::string_view source) { return text::contains(source, hook_command); }

bool holds_entries(std::string_view source) {
  return runs_any_hook(source) || starts_server(source);
}

bool has_hooks(std::string_view source, std::string_view agent) {
  const jsonc::Document document = jsonc::parse(source);
  return document.root && !hooks_in(*document.root, agent).empty();
}

void refuse_chained_hooks(std::string_view source, std::string_view agent, const Json& file) {
  if (!runs_hook(source, agent)) {
    return;
  }
  const jsonc::Document document = jsonc::parse(source);
  if (const Node* hook =
          document.root ? find_chained_hook(*document.root, agent, file.dump()) : nullptr) {
    throw Refusal(source, hook->begin,
                  "this hook runs openwolf and another command, which would be lost; give that "
                  "command a hook of its own");
  }
}

std::string with_hooks(std::string source, std::string_view agent, const Json& file,
                       Receipt& receipt) {
  Editor editor = open_described(std::move(source), file, receipt);
  for (const WantedArray& array : wanted_arrays(file)) {
    renew_in_place(editor, array, agent);
  }
  std::vector<WantedArray> missing;
  std::set<std::string> spared;
  std::vector<std::pair<size_t, size_t>> ranges_in_order;
  for (const WantedArray& array : wanted_arrays(file)) {
    const Place place = follow(editor, array.at, Node::Kind::array);
    if (place.route.size() == array.at.size() && is_in_order(*place.node, array.values, agent)) {
      ranges_in_order.emplace_back(place.node->begin, place.node->end);
      continue;
    }
    if (place.node->children.empty()) {
      receipt.empty_containers[place.pointer] = editor.tail_of(*place.node);
    }
    spared.insert(place.pointer);
    missing.push_back(array);
  }
  for (const Route& route : hooks_in(editor.root(), agent)) {
    const size_t at = place_of(editor.root(), route).node->begin;
    if (std::ranges::none_of(ranges_in_order,
                             [&](auto range) { return range.first < at && at < range.second; })) {
      remove_entry(editor, route, receipt, spared);
    }
  }
  for (const WantedArray& array : missing) {
    for (const Json& value : array.values) {
      add_entry(editor, array.at, value);
    }
  }
  return editor.source();
}

std::string without_hooks(std::string source, std::string_view agent, const Receipt& receipt,
                          const Json& file) {
  if (!runs_hook(source, agent) || !has_hooks(source, agent)) {
    return source;
  }
  Editor editor(std::move(source));
  for (const Route& route : hooks_in(editor.root(), agent)) {
    remove_entry(editor, route, receipt, {});
  }
  return without_what_we_began(editor, file, receipt);
}

} // namespace wolf::wiring
