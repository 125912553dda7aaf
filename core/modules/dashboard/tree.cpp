// A folder of the file index in as much detail as a treemap can show, whatever the project's size.
#include "contracts/anatomy.hpp"
#include "contracts/host.hpp"
#include "contracts/symbols.hpp"
#include "modules/dashboard/services.hpp"

#include "util/platform/paths.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>

namespace wolf::dashboard {
namespace {

constexpr size_t most_children = 300;
constexpr size_t most_tiles = 500;
constexpr size_t fewest_tiles = 8; // A folder with a smaller share stays closed.
constexpr int deepest = 4;

struct Leaf {
  std::string_view path;
  std::string_view description;
  int64_t tokens = 0;
  int64_t symbols = 0;
  double importance = 0;
};

// A file, a folder, or several of them.
struct Node {
  std::string_view path;
  std::span<const Leaf> leaves{};
  int64_t files = 0;
  int64_t tokens = 0;
  int64_t symbols = 0;
  double importance_sum = 0;

  bool is_folder() const { return leaves.size() != 1 || leaves.front().path != path; }

  void add(std::span<const Leaf> more) {
    for (const Leaf& leaf : more) {
      ++files;
      tokens += leaf.tokens;
      symbols += leaf.symbols;
      importance_sum += leaf.importance;
    }
  }

  Json figures() const {
    return Json::object(
        {{"files", files},
         {"tokens", tokens},
         {"symbols", symbols},
         {"importance", importance_sum / static_cast<double>(std::max<int64_t>(files, 1))}});
  }
};

// The largest first. Sorted by path, a folder's files are neighbours.
std::vector<Node> children_of(const Node& folder) {
  const size_t start = folder.path.empty() ? 0 : folder.path.size() + 1;
  std::vector<Node> children;
  for (const Leaf& leaf : folder.leaves) {
    const std::string_view path = leaf.path.substr(0, leaf.path.find('/', start));
    if (children.empty() || children.back().path != path) {
      children.push_back({path, {&leaf, 0}});
    }
    Node& child = children.back();
    child.leaves = {child.leaves.data(), child.leaves.size() + 1};
    child.add({&leaf, 1});
  }
  std::ranges::stable_sort(children, std::greater(), &Node::tokens);
  return children;
}

// Each child gets a share of `tiles` by its size.
Json json_of(const Node& node, size_t tiles, int depth) {
  Json json = node.figures()
                  .set("path", node.path)
                  .set("name", platform::file_name_of(node.path))
                  .set("folder", node.is_folder());
  if (!node.is_folder()) {
    return json.set("description", node.leaves.front().description);
  }
  if (tiles < fewest_tiles || depth == deepest) {
    return json;
  }
  Json shown = Json::array();
  Node rest;
  for (const Node& child : children_of(node)) {
    if (shown.size() < std::min(tiles, most_children)) {
      const size_t share = tiles * static_cast<size_t>(child.tokens) /
                           static_cast<size_t>(std::max<int64_t>(node.tokens, 1));
      shown.push(json_of(child, share, depth + 1));
    } else {
      rest.add(child.leaves);
    }
  }
  return json.set("children", std::move(shown))
      .set("rest", rest.files > 0 ? rest.figures() : Json());
}

} // namespace

Json tree_of(const Host& host, const Tree::Request& request) {
  const std::string folder = platform::normal_path(request.folder);
  const std::string under = folder.empty() ? "" : folder + "/";
  const anatomy::Files::Reply index = call<anatomy::Files>(host, {.under = under});
  std::unordered_map<std::string, symbols::Files::Rank> ranks(index.files.size());
  if (is_offered<symbols::Files>(host)) {
    for (const symbols::Files::Rank& rank : call<symbols::Files>(host, {.under = under}).files) {
      ranks.emplace(rank.path, rank);
    }
  }
  std::vector<Leaf> leaves;
  for (const anatomy::IndexedText& file : index.files) {
    const symbols::Files::Rank& rank = ranks[file.path];
    leaves.push_back({file.path, file.description, file.tokens, rank.symbols, rank.importance});
  }
  Node root{folder, leaves};
  root.add(leaves);
  return json_of(root, most_tiles, 0);
}

} // namespace wolf::dashboard
