#include "wiring/hook_entries.hpp"

#include "lib/text/strings.hpp"
#include "wiring/jsonc_editor.hpp"
#include "wiring/refusal.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace wolf::wiring {
namespace {

using jsonc::Editor;
using jsonc::Node;
using Keys = std::vector<std::string>;
using Route = std::vector<size_t>; // Child numbers, from the root down.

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

bool chains_commands(std::string_view command) {
  const std::string rest = text::replace_all(command, "|| true", "");
  return text::contains(rest, "&&") || text::trim(rest).find_first_of(";|\n") != std::string::npos;
}

// The first member of a hook that runs ours among other commands, unless `wanted` holds just that.
const Node* find_chained_hook(const Node& node, std::string_view agent, std::string_view wanted) {
  for (const Node& child : node.children) {
    const std::string_view command = child.scalar.view();
    if (node.is_object() && runs_hook(command, agent) && chains_commands(command) &&
        !text::contains(wanted, child.scalar.dump())) {
      return &child;
    }
    if (const Node* found = find_chained_hook(child, agent, wanted)) {
      return found;
    }
  }
  return nullptr;
}

// A node, and its place as "/key/key". An array item has an empty key.
struct Place {
  const Node* node;
  std::string pointer;
  size_t depth = 0;

  void enter(const Node& child) {
    node = &child;
    pointer += "/" + child.key;
    ++depth;
  }
};

Place place_of(const Editor& editor, std::span<const size_t> route) {
  Place place{&editor.root(), ""};
  for (const size_t index : route) {
    place.enter(place.node->children[index]);
  }
  return place;
}

// Follows `at` as far as it exists.
Place follow(const Editor& editor, const Keys& at) {
  for (Place place{&editor.root(), ""};;) {
    const bool last = place.depth == at.size();
    if (last ? !place.node->is_array() : !place.node->is_object()) {
      throw Refusal(editor.source(), place.node->begin,
                    text::format("{} must be {}; correct or remove it",
                                 place.depth == 0 ? "the top level" : Json(place.node->key).dump(),
                                 last ? "an array" : "an object"));
    }
    const std::vector<Node>& members = place.node->children;
    const auto found =
        last ? members.end() : std::ranges::find(members, at[place.depth], &Node::key);
    if (found == members.end()) {
      return place;
    }
    if (const auto twin = std::ranges::find(found + 1, members.end(), found->key, &Node::key);
        twin != members.end()) {
      throw Refusal(editor.source(), twin->start,
                    text::format("the key \"{}\" is there twice; merge the two", twin->key));
    }
    place.enter(*found);
  }
}

bool is_in_order(const Node& array, const std::vector<Json>& values, std::string_view agent) {
  const std::string wanted = Json::array_of(values).dump();
  return jsonc::covers(array, Json::array_of(values)) &&
         hooks_in(array, agent).size() == hooks_in(*jsonc::parse(wanted).root, agent).size();
}

// Removes an item, then each container or group that this leaves empty, unless it was empty before
// we came, holds a comment or is `spared`.
void remove_hook(Editor& editor, Route route, const Receipt& receipt,
                 const std::set<std::string>& spared) {
  while (!route.empty()) {
    const size_t index = route.back();
    route.pop_back();
    editor.remove(*place_of(editor, route).node, index);
    const Place parent = place_of(editor, route);
    if (!parent.node->children.empty() || spared.contains(parent.pointer)) {
      return;
    }
    if (const auto was = receipt.empty_containers.find(parent.pointer);
        was != receipt.empty_containers.end()) {
      return editor.set_tail(*parent.node, was->second);
    }
    if (route.size() >= 2 && place_of(editor, {route.data(), route.size() - 2}).node->is_array()) {
      route.pop_back(); // The group around an emptied list of hooks.
    }
    if (const Node& emptied = *place_of(editor, route).node; emptied.holds_comment) {
      return;
    } else if (route.empty()) {
      editor.set_tail(emptied, "");
    }
  }
}

void add_entry(Editor& editor, const Keys& at, Json value) {
  const Place place = follow(editor, at);
  if (place.depth == at.size()) {
    return editor.append(*place.node, "", value);
  }
  value = Json::array({value});
  for (size_t depth = at.size() - 1; depth > place.depth; --depth) {
    value = Json::object({{at[depth], value}});
  }
  editor.append(*place.node, at[place.depth], value);
}

Editor open_for_wiring(std::string source, bool strict, Receipt& receipt) {
  const jsonc::Document document = jsonc::parse(source);
  if (strict && document.first_extension != jsonc::none) {
    throw Refusal(source, document.first_extension,
                  "a comment or trailing comma, for which the agent would ignore the whole file; "
                  "remove it");
  }
  if (!document.root) {
    const std::string line_end(text::line_end_of(source));
    const bool open_line = !text::without_bom(source).empty() && !source.ends_with('\n');
    receipt.added_root = (open_line ? line_end : "") + "{}" + line_end;
    source += receipt.added_root;
  }
  return Editor(std::move(source));
}

} // namespace

bool runs_hook(std::string_view source, std::string_view agent) {
  const std::string command = std::string(hook_command).append(agent);
  for (size_t at = 0; (at = text::find(source, command, at)) != std::string_view::npos;) {
    at += command.size();
    if (at == source.size() || !(text::is_word(source[at]) || source[at] == '-')) {
      return true;
    }
  }
  return false;
}

bool runs_any_hook(std::string_view source) { return text::contains(source, hook_command); }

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
  Editor editor = open_for_wiring(std::move(source), file["strict"].boolean(), receipt);
  std::vector<WantedArray> missing;
  std::set<std::string> spared;
  std::vector<std::pair<size_t, size_t>> ranges_in_order;
  for (const WantedArray& array : wanted_arrays(file)) {
    const Place place = follow(editor, array.at);
    if (place.depth == array.at.size() && is_in_order(*place.node, array.values, agent)) {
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
    const size_t at = place_of(editor, route).node->begin;
    if (std::ranges::none_of(ranges_in_order,
                             [&](auto range) { return range.first < at && at < range.second; })) {
      remove_hook(editor, route, receipt, spared);
    }
  }
  for (const WantedArray& array : missing) {
    for (const Json& value : array.values) {
      add_entry(editor, array.at, value);
    }
  }
  return editor.source();
}

std::string without_hooks(std::string source, std::string_view agent, const Receipt& receipt) {
  if (!runs_hook(source, agent) || !has_hooks(source, agent)) {
    return source;
  }
  Editor editor(std::move(source));
  for (const Route& route : hooks_in(editor.root(), agent)) {
    remove_hook(editor, route, receipt, {});
  }
  source = editor.source();
  if (!receipt.added_root.empty() && source.ends_with(receipt.added_root) &&
      editor.root().end - editor.root().begin == 2) {
    source.resize(source.size() - receipt.added_root.size());
  }
  return !receipt.existed && text::trim(text::without_bom(source)) == "{}" ? "" : source;
}

} // namespace wolf::wiring
