// What hooks and servers share in an agent's JSON settings: adding an entry with the containers
// that it needs, and taking both out again. These functions throw Refusal.
#pragma once

#include "setup/wiring/receipt.hpp"
#include "util/json/editor.hpp"
#include "util/text/refusal.hpp"

#include <set>
#include <span>
#include <string>
#include <vector>

namespace wolf::wiring {

using Keys = std::vector<std::string>;
using Route = std::vector<size_t>; // Child numbers, from the root down.

// A node, and its place as "/key/key". An array item has an empty key.
struct Place {
  const jsonc::Node* node;
  std::string pointer{};
  Route route{};

  void enter(size_t index) {
    node = &node->children[index];
    pointer += "/" + node->key;
    route.push_back(index);
  }
};

Place place_of(const jsonc::Node& root, std::span<const size_t> route);
// Follows `at` as far as it exists. At its end there must be a container of the kind `wanted`.
Place follow(const jsonc::Editor& editor, const Keys& at, jsonc::Node::Kind wanted);

jsonc::Editor open_for_wiring(std::string source, bool strict, Receipt& receipt);
// For the `strict` and the `seed` of a file in an agent's description.
jsonc::Editor open_described(std::string source, const Json& file, Receipt& receipt);
// `place` is where `follow` stopped short of `at`.
void add_member(jsonc::Editor& editor, const Place& place, const Keys& at, Json value);
// Removes an entry, then each container or group that this leaves empty, unless it was empty before
// we came, holds a comment or is `spared`.
void remove_entry(jsonc::Editor& editor, Route route, const Receipt& receipt,
                  const std::set<std::string>& spared);
// Blank if the file holds nothing more and the receipt does not say that it existed.
std::string without_added_root(const jsonc::Editor& editor, const Receipt& receipt);
// The same, also if it holds no more than the file's `seed`.
std::string without_what_we_began(const jsonc::Editor& editor, const Json& file,
                                  const Receipt& receipt);

// For an action whose errors name their line already.
template <class Action> auto refusing(Action action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Refusal(error);
  }
}

} // namespace wolf::wiring
