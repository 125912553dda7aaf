#include "modules/index/anatomy/outline.hpp"

#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <span>

namespace wolf::anatomy {
namespace {

constexpr size_t longest_name = 60;
constexpr size_t deepest_level = 6;

struct Node {
  const Definition* item = nullptr;
  std::vector<size_t> children{};
  size_t symbols = 1; // With all that lie inside.
};

// Node 0 is the file. `items` come in source order, outer ones first.
std::vector<Node> nest(const std::vector<Definition>& items) {
  std::vector<Node> nodes(1);
  std::vector<size_t> open = {0};
  for (const Definition& item : items) {
    while (open.size() > 1) {
      const Definition& outer = *nodes[open.back()].item;
      if (item.end_line <= outer.end_line && outer.start_line < outer.end_line) {
        break;
      }
      open.pop_back();
    }
    for (const size_t outer : open) {
      ++nodes[outer].symbols;
    }
    nodes[open.back()].children.push_back(nodes.size());
    if (open.size() < deepest_level) {
      open.push_back(nodes.size());
    }
    nodes.push_back({&item});
  }
  return nodes;
}

// Draws at one grain: a symbol of fewer tokens shares a line with its neighbours.
class Drawing {
public:
  Drawing(const std::vector<Node>& nodes, int64_t grain, bool names_all)
      : nodes_(nodes), grain_(grain), names_all_(names_all) {}

  OutlineText run() && {
    draw_children(nodes_.front(), 0);
    return std::move(outline_);
  }

private:
  // A method that is defined outside its class says whose it is.
  std::string name_of(size_t node, size_t depth) const {
    const Definition& item = *nodes_[node].item;
    const bool is_apart = depth == 0 && item.kind == "method" && !item.container.empty();
    const std::string owner = item.container.substr(item.container.rfind('.') + 1);
    return text::shortened(is_apart ? owner + "." + item.name : item.name, longest_name);
  }

  void add_line(std::span<const size_t> run, size_t depth, const std::string& label) {
    const int64_t first = nodes_[run.front()].item->start_line;
    const int64_t last = nodes_[run.back()].item->end_line;
    outline_.lines.append(depth, ' ');
    outline_.lines += first == last ? text::format("{} {}\n", first, label)
                                    : text::format("{}-{} {}\n", first, last, label);
  }

  void draw_alone(size_t index, size_t depth) {
    const Node& node = nodes_[index];
    const std::string& kind = node.item->kind;
    const bool says_kind = kind == "class" || kind == "type";
    add_line({&index, 1}, depth, (says_kind ? kind + " " : "") + name_of(index, depth));
    if (names_all_ || node.item->tokens >= grain_) {
      draw_children(node, depth + 1);
    } else {
      outline_.is_folded |= node.symbols > 1;
    }
  }

  void draw_run(std::span<const size_t> run, size_t depth) {
    if (run.size() == 1) {
      return draw_alone(run.front(), depth);
    }
    size_t symbols = 0;
    for (const size_t node : run) {
      symbols += nodes_[node].symbols;
    }
    std::string label = name_of(run.front(), depth);
    if (names_all_ || symbols <= 3) {
      for (const size_t node : run.subspan(1)) {
        label += ", " + name_of(node, depth);
      }
      outline_.is_folded |= symbols > run.size();
    } else {
      label += text::format(" … {} ({})", name_of(run.back(), depth), symbols);
      outline_.is_folded = true;
    }
    add_line(run, depth, label);
  }

  bool stands_alone(size_t node) const {
    return nodes_[node].item->tokens >= grain_ || (names_all_ && nodes_[node].symbols > 1);
  }

  void draw_children(const Node& parent, size_t depth) {
    for (std::span<const size_t> rest = parent.children; !rest.empty();) {
      size_t count = 0;
      for (int64_t tokens = 0; count < rest.size() && tokens < grain_ && !stands_alone(rest[count]);
           ++count) {
        tokens += std::max<int64_t>(nodes_[rest[count]].item->tokens, 1);
      }
      count = std::max<size_t>(count, 1);
      draw_run(rest.first(count), depth);
      rest = rest.subspan(count);
    }
  }

  const std::vector<Node>& nodes_;
  int64_t grain_;
  bool names_all_; // If not, a shared line names only its first and last symbol.
  OutlineText outline_;
};

} // namespace

OutlineText draw_outline(std::vector<Definition> items, size_t bytes) {
  std::ranges::stable_sort(
      items, {}, [](const Definition& item) { return std::pair(item.start_line, -item.end_line); });
  const std::vector<Node> nodes = nest(items);
  // Every name is worth more than exact ranges, while a shared line is still cheap to read.
  for (const int64_t grain : {0, 200, 600}) {
    if (OutlineText outline = Drawing(nodes, grain, true).run(); outline.lines.size() <= bytes) {
      return outline;
    }
  }
  for (int64_t grain = 200; grain < 1'000'000; grain += grain / 3) {
    if (OutlineText outline = Drawing(nodes, grain, false).run(); outline.lines.size() <= bytes) {
      return outline;
    }
  }
  return {};
}

} // namespace wolf::anatomy
