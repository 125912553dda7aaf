#include "modules/team/merge/decisions.hpp"

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace wolf::merge {
namespace {

using knowledge::Section;

constexpr std::string_view both_changed = "both sides changed one entry";
constexpr std::string_view changed_and_removed = "one side changed an entry that the other removed";
constexpr std::string_view moved = "one side moved an entry that the other changed or moved";
constexpr std::string_view made_private = "one side changed what the other made private";
constexpr std::string_view other_section = "one side added an entry to a section that the other "
                                           "renamed or moved";

// A line of the index without its size, or the banner without its count and time.
std::string without_figures(std::string_view entry) {
  const size_t figures = entry.starts_with('>') ? 0 : std::min(entry.rfind("(~"), entry.size());
  std::string rest(entry.substr(figures));
  std::erase_if(rest, [](char c) { return text::is_digit(c) || c == ','; });
  return std::string(entry.substr(0, figures)) + rest;
}

std::string with_hashes_of(std::string comment, std::string_view other) {
  for (const std::string_view hash : text::split(text::trim(other), ' ')) {
    if (!text::contains(comment, hash)) {
      comment.insert(std::min(comment.rfind("-->"), comment.size() - 1), std::string(hash) + " ");
    }
  }
  return comment;
}

class Judge {
public:
  Judge(const std::array<Numbered, 3>& versions, size_t count, NoteKind kind)
      : versions_(versions), kind_(kind), nodes_(count) {
    for (const Side side : {base, ours, theirs}) {
      const Numbered& version = versions[side];
      for (size_t at = 0; at < version.parts.size(); ++at) {
        Node& node = nodes_[version.ids[at]];
        node.parts[side] = &version.parts[at];
        node.parents[side] = version.parent_id(at);
        node.previous[side] = version.ids[at == 0 ? 0 : at - 1];
      }
    }
  }

  std::vector<Node> run() && {
    if (kind_ == NoteKind::rules) {
      follow_joined_headings();
    }
    for (Node& node : nodes_) {
      node.parts[ours] != nullptr&& node.parts[theirs] != nullptr ? decide_shared(node)
                                                                  : decide_lone(node);
    }
    for (const Side side : {ours, theirs}) {
      keep_private(side);
    }
    for (size_t id = 1; id < nodes_.size(); ++id) {
      keep_headings_of(id);
    }
    if (kind_ == NoteKind::rules) {
      std::ranges::for_each(nodes_, [&](Node& node) { check_section(node); });
    }
    return std::move(nodes_);
  }

private:
  static void take(Node& node, Side side) {
    node.stays = true;
    node.source = side;
    node.text = node.parts[side]->text;
  }

  static bool is_changed(const Node& node, Side side) {
    return node.text_in(side) != node.text_in(base);
  }

  // `distill` makes one section of two with the same name.
  void follow_joined_headings() {
    for (size_t id = 1; id < versions_[base].parts.size(); ++id) {
      const Part& old = *nodes_[id].parts[base];
      const Side side = nodes_[id].parts[ours] == nullptr ? ours : theirs;
      if (!old.is_heading() || nodes_[id].parts[side] != nullptr ||
          knowledge::section_titled(old.name) == Section::other) {
        continue;
      }
      const auto twin = std::ranges::find_if(nodes_, [&](const Node& each) {
        const Part* part = each.parts[side];
        return part != nullptr && part->is_heading() && part->name == old.name;
      });
      for (auto node = nodes_.begin(); twin != nodes_.end() && node != nodes_.end(); ++node) {
        std::ranges::replace(node->parents, id, static_cast<size_t>(twin - nodes_.begin()));
      }
    }
  }

  static void decide_lone(Node& node) {
    const Side side = node.parts[ours] != nullptr ? ours : theirs;
    if (node.parts[side] == nullptr) {
      return;
    }
    take(node, side);
    node.parent = node.parents[side];
    if (node.parts[base] != nullptr) {
      const Part& part = node.part();
      const bool is_upkeep =
          part.is_heading() ||
          (part.is_generated && (is_furniture(part) || without_figures(part.text) ==
                                                           without_figures(node.text_in(base))));
      node.stays = is_changed(node, side) && !is_upkeep;
      node.problem = node.stays ? changed_and_removed : "";
    }
  }

  void decide_shared(Node& node) const {
    const bool is_new = node.parts[base] == nullptr;
    const Side mover = !is_new && node.parents[ours] == node.parents[base] ? theirs : ours;
    node.parent = node.parents[mover];
    take(node, is_changed(node, ours) ? ours : theirs);
    if (node.text_in(ours) != node.text_in(theirs) && is_changed(node, ours) &&
        is_changed(node, theirs) && !join_texts(node)) {
      node.problem =
          node.parts[ours]->hides != node.parts[theirs]->hides ? made_private : both_changed;
    }
    const Side stayer = other_than(mover);
    if (node.parents[ours] != node.parents[theirs] &&
        (is_new || node.parents[stayer] != node.parents[base] ||
         (is_changed(node, stayer) && !node.part().is_generated))) {
      node.problem = moved;
    }
  }

  // For a text that both sides changed. False if they cannot both have their way.
  bool join_texts(Node& node) const {
    const Part& our = *node.parts[ours];
    const Part& their = *node.parts[theirs];
    if (our.hides || their.hides) {
      return false;
    }
    if (our.is_generated) {
      return join_generated(node);
    }
    const std::string_view old = node.text_in(base);
    if (our.name == their.name) {
      return !our.is_heading() || our.level == their.level;
    }
    for (const Side side : {theirs, ours}) {
      const std::string_view longer = node.text_in(side);
      const std::string_view other = node.text_in(other_than(side));
      const bool continues_old = !old.empty() && longer.starts_with(old);
      if (longer.starts_with(other) && (old.empty() || other.starts_with(old))) {
        take(node, side);
        return true;
      }
      if (continues_old && !other.starts_with(longer)) {
        const std::string_view added = longer.substr(old.size());
        node.text = std::string(other).append(text::contains(other, added) ? "" : added);
        return true;
      }
    }
    return false;
  }

  bool join_generated(Node& node) const {
    if (is_furniture(node.part()) && kind_ == NoteKind::index) {
      node.text = with_hashes_of(node.text, node.text_in(theirs));
      return true;
    }
    // The bookmark of the side where that session went on.
    if (is_furniture(node.part())) {
      const auto rows = [&](Side side) {
        return std::ranges::count(versions_[side].parts, node.parts[side]->parent, &Part::parent);
      };
      take(node, rows(theirs) > rows(ours) ? theirs : ours);
      return true;
    }
    const std::string old = without_figures(node.text_in(base));
    const std::string our = without_figures(node.text_in(ours));
    const std::string their = without_figures(node.text_in(theirs));
    take(node, our == old ? theirs : ours);
    return our == their || our == old || their == old;
  }

  // Looks for the other side's versions of what `side` has made private.
  void keep_private(Side side) {
    const Side other = other_than(side);
    for (Node& block : nodes_) {
      if (block.parts[side] == nullptr || !block.parts[side]->hides || !is_changed(block, side) ||
          block.text_in(side) == block.text_in(other)) {
        continue;
      }
      const std::vector<std::string> hidden = entries_in(*block.parts[side]);
      for (Node& node : nodes_) {
        const Part* old = node.parts[base];
        const Part* part = old != nullptr ? old : node.parts[other];
        if (&node == &block || node.parts[side] != nullptr || part == nullptr || part->hides ||
            is_furniture(*part)) {
          continue;
        }
        const std::string words = words_of(part->text);
        const auto is_alike = [&](const std::string& each) { return likeness(words, each) > 0.6; };
        if (std::ranges::count(hidden, words) == 0) {
          node.problem = old == nullptr && !is_row(*part) && std::ranges::any_of(hidden, is_alike)
                             ? made_private
                             : node.problem;
        } else if (old != nullptr && is_changed(node, other)) {
          block.problem = made_private;
        } else {
          node.stays = false;
          hidden_.push_back(&node);
        }
      }
    }
  }

  // A heading that one side removed comes back, with its table's head, for what the other put under
  // it.
  void keep_headings_of(size_t id) {
    for (; nodes_[id].stays && !nodes_[nodes_[id].parent].stays; id = nodes_[id].parent) {
      const size_t parent = nodes_[id].parent;
      Node& heading = nodes_[parent];
      heading.stays = true;
      if (std::ranges::count(hidden_, &heading) > 0) {
        heading.problem = made_private;
      }
      for (Node& node : nodes_) {
        node.stays = node.stays ||
                     (node.parent == parent && !node.text.empty() && is_furniture(node.part()));
      }
    }
  }

  // In the version of `side`, or else in the result.
  Section section_of(const Node& entry, std::optional<Side> side) const {
    const Node* node = &entry;
    // Two sides' moves can make a circle, which is found when the result is written.
    for (size_t depth = 0; depth < entry_level && node != nodes_.data(); ++depth) {
      node = &nodes_[side ? node->parents[*side] : node->parent];
      const Part* part = node->parts[side.value_or(node->source)];
      part = part != nullptr ? part : &node->part();
      if (const Section section = knowledge::section_titled(part->name);
          section != Section::other) {
        return section;
      }
    }
    return Section::other;
  }

  // The section decides whether a rule is enforced. `distill` takes unknown ones to be learnings.
  void check_section(Node& node) const {
    if (!node.stays || node.parts[base] != nullptr || node.part().is_heading()) {
      return;
    }
    const Section meant = section_of(node, node.source);
    const Section got = section_of(node, std::nullopt);
    if (got != meant && (meant != Section::other || got != Section::learnings)) {
      node.problem = other_section;
    }
  }

  const std::array<Numbered, 3>& versions_;
  NoteKind kind_;
  std::vector<Node> nodes_;
  std::vector<const Node*> hidden_; // They live on in a private block.
};

} // namespace

std::vector<Node> decide(const std::array<Numbered, 3>& versions, size_t count, NoteKind kind) {
  return Judge(versions, count, kind).run();
}

void drop_what_was_removed(std::vector<Node>& nodes, Side side, std::string_view patches) {
  const std::vector<std::string_view> all = text::lines(patches);
  const std::set<std::string_view> lines(all.begin(), all.end());
  for (Node& node : nodes) {
    if (node.parts[base] == nullptr && node.parts[side] == nullptr && node.problem.empty() &&
        knowledge::after_bullet(node.text) &&
        lines.contains("-" + node.text.substr(0, node.text.find('\n')))) {
      node.stays = false;
    }
  }
}

} // namespace wolf::merge
