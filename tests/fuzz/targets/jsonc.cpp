#include "fuzz/target.hpp"
#include "util/json/editor.hpp"

#include <algorithm>

namespace wolf::fuzz {
namespace {

using namespace jsonc;

// The root, or else its last container, and so on down.
const Node& container_at(const Node& node, size_t depth) {
  const auto inner = std::find_if(node.children.rbegin(), node.children.rend(),
                                  [](const Node& each) { return each.kind != Node::Kind::scalar; });
  return depth == 0 || inner == node.children.rend() ? node : container_at(*inner, depth - 1);
}

void check_append(std::string_view input, size_t depth) {
  // A scalar leaves the way to the container as it was.
  const Json value = "a \"new\" value";
  Editor editor{std::string(input)};
  const auto container = [&]() -> const Node& { return container_at(editor.root(), depth); };
  const size_t count = container().children.size();
  const std::string tail = editor.tail_of(container());
  editor.append(container(), "added", value);
  require(container().children.size() == count + 1 && covers(container().children.back(), value),
          "what was appended is read back");
  editor.remove(container(), count);
  if (count == 0) {
    editor.set_tail(container(), tail);
  }
  require(editor.source() == input, "removing undoes appending, byte for byte");
}

void check_remove(std::string_view input, size_t depth) {
  Editor editor{std::string(input)};
  const auto texts = [&](const Node& container) {
    std::vector<std::string> all;
    for (const Node& child : container.children) {
      all.push_back(editor.source().substr(child.start, child.end - child.start));
    }
    return all;
  };
  const Node& container = container_at(editor.root(), depth);
  const size_t begin = container.begin;
  std::vector<std::string> expected = texts(container);
  if (expected.empty()) {
    return;
  }
  const size_t index = input.size() % expected.size();
  expected.erase(expected.begin() + static_cast<ptrdiff_t>(index));
  editor.remove(container, index);
  const Node* left = &editor.root();
  while (left->begin != begin) {
    left = &container_at(*left, 1);
  }
  require(texts(*left) == expected, "removing keeps the other members");
  require(only_adds(editor.source(), input), "removing adds nothing");
}

} // namespace

void check(std::string_view input) {
  Document document;
  if (!is_accepted([&] { document = parse(input); }) || !document.root ||
      document.root->kind == Node::Kind::scalar) {
    return;
  }
  for (const size_t depth : {0U, 2U}) {
    check_append(input, depth);
    check_remove(input, depth);
  }
}

} // namespace wolf::fuzz
