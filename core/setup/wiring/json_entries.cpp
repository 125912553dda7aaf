#include "setup/wiring/json_entries.hpp"

#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {

using jsonc::Editor;
using jsonc::Node;

Place place_of(const Node& root, std::span<const size_t> route) {
  Place place{&root};
  for (const size_t index : route) {
    place.enter(index);
  }
  return place;
}

Place follow(const Editor& editor, const Keys& at, Node::Kind wanted) {
  for (Place place{&editor.root()};;) {
    const size_t depth = place.route.size();
    const bool last = depth == at.size();
    if (const Node::Kind kind = last ? wanted : Node::Kind::object; place.node->kind != kind) {
      throw Refusal(editor.source(), place.node->begin,
                    text::format("{} must be {}; correct or remove it",
                                 depth == 0 ? "the top level" : Json(place.node->key).dump(),
                                 kind == Node::Kind::array ? "an array" : "an object"));
    }
    const std::vector<Node>& members = place.node->children;
    const auto found = last ? members.end() : std::ranges::find(members, at[depth], &Node::key);
    if (found == members.end()) {
      return place;
    }
    if (const auto twin = std::ranges::find(found + 1, members.end(), found->key, &Node::key);
        twin != members.end()) {
      throw Refusal(editor.source(), twin->start,
                    text::format("the key \"{}\" is there twice; merge the two", twin->key));
    }
    place.enter(static_cast<size_t>(found - members.begin()));
  }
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

Editor open_described(std::string source, const Json& file, Receipt& receipt) {
  if (source.empty() && !receipt.existed && file["seed"].is_object()) {
    source = file["seed"].pretty() + "\n";
  }
  return open_for_wiring(std::move(source), file["strict"].boolean(), receipt);
}

void add_member(Editor& editor, const Place& place, const Keys& at, Json value) {
  for (size_t depth = at.size() - 1; depth > place.route.size(); --depth) {
    value = Json::object({{at[depth], value}});
  }
  editor.append(*place.node, at[place.route.size()], value);
}

void remove_entry(Editor& editor, Route route, const Receipt& receipt,
                  const std::set<std::string>& spared) {
  while (!route.empty()) {
    const size_t index = route.back();
    route.pop_back();
    editor.remove(*place_of(editor.root(), route).node, index);
    const Place parent = place_of(editor.root(), route);
    if (!parent.node->children.empty() || spared.contains(parent.pointer)) {
      return;
    }
    if (const auto was = receipt.empty_containers.find(parent.pointer);
        was != receipt.empty_containers.end()) {
      return editor.set_tail(*parent.node, was->second);
    }
    if (route.size() >= 2 &&
        place_of(editor.root(), {route.data(), route.size() - 2}).node->is_array()) {
      route.pop_back(); // The group around an emptied list of hooks.
    }
    if (const Node& emptied = *place_of(editor.root(), route).node; emptied.holds_comment) {
      return;
    } else if (route.empty()) {
      editor.set_tail(emptied, "");
    }
  }
}

std::string without_added_root(const Editor& editor, const Receipt& receipt) {
  std::string source = editor.source();
  if (!receipt.added_root.empty() && source.ends_with(receipt.added_root) &&
      editor.root().end - editor.root().begin == 2) {
    source.resize(source.size() - receipt.added_root.size());
  }
  return !receipt.existed && text::trim(text::without_bom(source)) == "{}" ? "" : source;
}

std::string without_what_we_began(const Editor& editor, const Json& file, const Receipt& receipt) {
  const Node& root = editor.root();
  const bool only_seed = !receipt.existed && !root.holds_comment && file["seed"].is_object() &&
                         root.children.size() == file["seed"].size() &&
                         jsonc::covers(root, file["seed"]);
  return only_seed ? "" : without_added_root(editor, receipt);
}

} // namespace wolf::wiring
