// Puts the headings and entries that stay in order, and writes them.
#include "modules/team/merge/decisions.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>

namespace wolf::merge {
namespace {

using Ids = std::vector<size_t>;

constexpr std::string_view no_fit =
    "the two sides' headings, fences or private blocks do not match";

Ids common_part(Ids ids, const Ids& others) {
  const std::set<size_t> known(others.begin(), others.end());
  std::erase_if(ids, [&](size_t id) { return !known.contains(id); });
  return ids;
}

// The order of the side that changed it. What only the other has follows its neighbour there, and
// whatever the first side put after that neighbour.
Ids ordered(const std::array<Ids, 3>& sides) {
  const auto reorders = [&](Side side) {
    return common_part(sides[side], sides[base]) != common_part(sides[base], sides[side]);
  };
  const Side first = reorders(theirs) && !reorders(ours) ? theirs : ours;
  const Ids& second = sides[other_than(first)];
  const std::set<size_t> in_second(second.begin(), second.end());
  std::list<size_t> merged;
  std::map<size_t, std::list<size_t>::iterator> places;
  for (const size_t id : sides[first]) {
    places[id] = merged.insert(merged.end(), id);
  }
  auto next = merged.begin();
  for (const size_t id : second) {
    if (const auto place = places.find(id); place != places.end()) {
      next = std::next(place->second);
    } else {
      next =
          std::find_if(next, merged.end(), [&](size_t each) { return in_second.contains(each); });
      merged.insert(next, id);
    }
  }
  return {merged.begin(), merged.end()};
}

Ids in_file_order(const std::array<Numbered, 3>& versions, const std::vector<Node>& nodes) {
  std::vector<std::array<Ids, 3>> children(nodes.size());
  for (const Side side : {base, ours, theirs}) {
    for (const size_t id : versions[side].ids) {
      if (id != 0 && nodes[id].parents[side] == nodes[id].parent) {
        children[nodes[id].parent][side].push_back(id);
      }
    }
  }
  Ids all;
  for (Ids waiting{0}; !waiting.empty();) {
    all.push_back(waiting.back());
    waiting.pop_back();
    Ids below = ordered(children[all.back()]);
    std::erase_if(below, [&](size_t id) { return !nodes[id].stays; });
    // What stood after a heading of a lower level would fall under it.
    std::ranges::stable_sort(below, std::greater(),
                             [&](size_t id) { return nodes[id].part().level; });
    waiting.insert(waiting.end(), below.rbegin(), below.rend());
  }
  return all;
}

// As on a side where the two are neighbours too. Else lists and tables stay in one piece.
size_t gap_between(const std::vector<Node>& nodes, size_t previous, size_t id) {
  const Node& node = nodes[id];
  const auto are_neighbours = [&](Side side) {
    return node.parts[side] != nullptr && node.previous[side] == previous;
  };
  if (are_neighbours(ours) && !(are_neighbours(theirs) && are_neighbours(base) &&
                                node.parts[base]->gap == node.parts[ours]->gap)) {
    return node.parts[ours]->gap;
  }
  if (are_neighbours(theirs)) {
    return node.parts[theirs]->gap;
  }
  const Node& before = nodes[previous];
  const bool is_list = knowledge::after_bullet(before.text) && knowledge::after_bullet(node.text);
  const bool is_table = is_row(before.part()) && is_row(node.part()) && !is_table_head(node.part());
  return previous == 0 || is_list || is_table ? 0 : 1;
}

void add_conflict(MergedNote& note, std::string_view problem, const Versions& texts) {
  note.problem = note.problem.empty() ? problem : note.problem;
  note.text +=
      text::format("<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n", texts.ours, texts.theirs);
  // A line that neither side has makes it a conflict even where only one of them has any text.
  note.sides.base += text::format("({})\n", problem);
  note.sides.ours += texts.ours;
  note.sides.theirs += texts.theirs;
}

std::array<std::string*, 4> texts_of(MergedNote& note) {
  return {&note.text, &note.sides.base, &note.sides.ours, &note.sides.theirs};
}

// Whether `note` reads back as the same tree, with the same parts private.
bool reads_as_meant(const Outline& note, const Ids& order, const std::vector<Node>& nodes) {
  return note.size() == order.size() && std::ranges::equal(note, order, [&](auto& part, size_t id) {
           const Node& node = nodes[id];
           return part.text == node.text && order[part.parent] == node.parent &&
                  part.hides == node.part().hides;
         });
}

// Gives a problem that no single place can show, if there is one.
std::string_view write(MergedNote& note, const Ids& order, const std::vector<Node>& nodes) {
  for (size_t at = 1; at < order.size(); ++at) {
    const Node& node = nodes[order[at]];
    const std::string gap(gap_between(nodes, order[at - 1], order[at]), '\n');
    for (std::string* each : texts_of(note)) {
      each->append(gap).append(node.problem.empty() ? node.text : "");
    }
    if (node.problem.empty()) {
      continue;
    }
    const bool is_in_two_places = node.parts[ours] != nullptr && node.parts[theirs] != nullptr &&
                                  node.parents[ours] != node.parents[theirs];
    if (node.part().is_heading() || is_in_two_places ||
        node.text_in(ours) == node.text_in(theirs)) {
      return node.problem;
    }
    add_conflict(note, node.problem,
                 {"", std::string(node.text_in(ours)), std::string(node.text_in(theirs))});
  }
  const bool has_all = std::ranges::count(nodes, true, &Node::stays) == std::ssize(order);
  return has_all ? "" : no_fit;
}

std::string with_last_line_end(std::string_view note) {
  return text::normalised(note) + (note.empty() || note.ends_with('\n') ? "" : "\n");
}

} // namespace

MergedNote merged_note(const Versions& versions, std::string_view path, const Hide& hide) {
  if (versions.ours == versions.theirs || versions.base == versions.theirs) {
    return {versions.ours, "", {}};
  }
  if (versions.base == versions.ours) {
    return {versions.theirs, "", {}};
  }
  const std::string_view name = platform::file_name_of(path);
  const NoteKind kind = name.starts_with("cerebrum")  ? NoteKind::rules
                        : name.starts_with("anatomy") ? NoteKind::index
                                                      : NoteKind::other;
  std::array<Numbered, 3> outlines{{{outline_of(versions.base, kind, hide)},
                                    {outline_of(versions.ours, kind, hide)},
                                    {outline_of(versions.theirs, kind, hide)}}};
  const size_t count = pair_parts(outlines, kind);
  std::vector<Node> nodes = decide(outlines, count, kind);
  if (kind == NoteKind::rules) {
    drop_what_was_removed(nodes, ours, versions.our_patches);
    drop_what_was_removed(nodes, theirs, versions.their_patches);
  }
  const Ids order = in_file_order(outlines, nodes);

  MergedNote note;
  std::string_view problem = write(note, order, nodes);
  if (problem.empty() && note.problem.empty() &&
      !reads_as_meant(outline_of(note.text, kind, hide), order, nodes)) {
    problem = no_fit;
  }
  if (!problem.empty()) {
    note = {};
    add_conflict(note, problem,
                 {"", with_last_line_end(versions.ours), with_last_line_end(versions.theirs)});
  }
  // A new note ends in a blank line, after its last heading.
  const bool ends_blank = text::normalised(versions.ours).ends_with("\n\n") &&
                          text::normalised(versions.theirs).ends_with("\n\n");
  for (std::string* each : texts_of(note)) {
    each->append(ends_blank ? "\n" : "");
    *each = std::string(versions.ours.starts_with(text::bom) ? text::bom : "") +
            text::replace_all(*each, "\n", text::line_end_of(versions.ours));
  }
  return note;
}

} // namespace wolf::merge
