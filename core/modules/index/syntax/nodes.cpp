#include "modules/index/syntax/nodes.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

constexpr size_t name_limit = 256;

} // namespace

std::string_view Cursor::field() const {
  const char* name = ts_tree_cursor_current_field_name(&cursor_);
  return name != nullptr ? name : "";
}

Position start_of(TSNode node) {
  return {ts_node_start_byte(node), ts_node_start_point(node).row + 1};
}

uint32_t first_error_line(TSNode root) {
  Cursor cursor(root);
  TSNode innermost = root;
  for (bool more = cursor.down(); more;) {
    if (ts_node_has_error(cursor.node())) {
      innermost = cursor.node();
      more = cursor.down();
    } else {
      more = cursor.next();
    }
  }
  return start_of(innermost).line;
}

std::string nested(std::string_view outer, std::string_view inner) {
  std::string joined(outer);
  joined.append(outer.empty() || inner.empty() ? "" : ".").append(inner);
  if (joined.size() > name_limit) {
    joined.erase(0, joined.find('.', joined.size() - name_limit) + 1);
  }
  return joined;
}

std::string_view Nodes::text_of(TSNode node) const {
  const uint32_t start = ts_node_start_byte(node);
  return source_.substr(start, ts_node_end_byte(node) - start);
}

bool Nodes::is_chosen(const Step& step) const {
  const TSNode child = cursor_.node();
  if (step.texts.empty() ? !ts_node_is_named(child) || ts_node_is_extra(child)
                         : !is_among(step.texts, text_of(child))) {
    return false;
  }
  return (step.types.empty() || is_among(step.types, ts_node_type(child))) &&
         (step.field.empty() || step.field == cursor_.field());
}

std::vector<TSNode> Nodes::select(TSNode node, const Selector& selector) {
  std::vector<TSNode> chosen{node};
  for (const Step& step : selector) {
    for (const TSNode parent : std::exchange(chosen, {})) {
      cursor_.reset(parent);
      for (bool more = cursor_.down(); more; more = cursor_.next()) {
        if (is_chosen(step)) {
          chosen.push_back(cursor_.node());
        }
      }
    }
  }
  return chosen;
}

bool Nodes::matches(const Match& match, TSNode node, TSNode parent) {
  const auto holds = [&](const Selector& selector) { return !select(node, selector).empty(); };
  const auto starts = [&](const std::string& word) { return text_of(parent).starts_with(word); };
  return (match.keywords.empty() || std::ranges::any_of(match.keywords, starts)) &&
         (match.parents.empty() || is_among(match.parents, ts_node_type(parent))) &&
         std::ranges::all_of(match.when, holds) && std::ranges::none_of(match.unless, holds);
}

TSNode Nodes::unwrapped(TSNode node, std::vector<TSNode>& qualifiers) {
  for (;;) {
    const std::string_view type = ts_node_type(node);
    const auto rule = description_.unwrap.find(type);
    const std::vector<TSNode> inner =
        rule == description_.unwrap.end() ? std::vector<TSNode>() : select(node, rule->second);
    if (inner.empty()) {
      return node;
    }
    if (const auto by = description_.qualifiers.find(type); by != description_.qualifiers.end()) {
      std::ranges::copy(select(node, by->second), std::back_inserter(qualifiers));
    }
    node = inner.front();
  }
}

Name Nodes::name_in(TSNode node) {
  // A qualifier may be qualified itself, so the parts come last first.
  std::vector<TSNode> pending;
  const std::string_view plain = text_of(unwrapped(node, pending));
  Name name{"", plain.size() > name_limit ? "" : text::one_line(plain)};
  while (!pending.empty()) {
    const TSNode qualifier = pending.back();
    pending.pop_back();
    const std::string_view part = text_of(unwrapped(qualifier, pending));
    if (part.size() + name.container.size() >= name_limit) {
      break;
    }
    if (!is_among(description_.ignored_containers, part)) {
      name.container = nested(text::one_line(part), name.container);
    }
  }
  return name;
}

std::vector<Name> Nodes::names_in(TSNode node, const Selector& selector) {
  std::vector<Name> names;
  std::vector<TSNode> pending = select(node, selector);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const TSNode next = pending.back();
    pending.pop_back();
    const auto pattern = description_.patterns.find(std::string_view(ts_node_type(next)));
    if (pattern == description_.patterns.end()) {
      names.push_back(name_in(next));
    } else {
      std::ranges::reverse_copy(select(next, pattern->second), std::back_inserter(pending));
    }
  }
  return names;
}

std::string Nodes::type_name(TSNode node) const {
  std::string_view name = text_of(node).substr(0, name_limit);
  name = name.substr(0, name.find_first_of("<[("));
  if (std::ranges::any_of(name, text::is_space)) {
    return "";
  }
  return std::string(name.substr(name.find_last_of(".:\\*") + 1));
}

Position Nodes::end_of(TSNode node) {
  for (cursor_.reset(node); cursor_.down(); cursor_.reset(node)) {
    TSNode last = node;
    uint32_t children_end = 0;
    do {
      const TSNode child = cursor_.node();
      children_end = ts_node_end_byte(child);
      if (!is_comment(child) && children_end > ts_node_start_byte(child)) {
        last = child;
      }
    } while (cursor_.next());
    // Text after the last child is a token that the tree hides.
    const std::string_view tail = text_of(node).substr(children_end - ts_node_start_byte(node));
    if (ts_node_eq(last, node) || !text::trim(tail).empty()) {
      break;
    }
    node = last;
  }
  const std::string_view whole = text_of(node);
  const std::string_view blank = whole.substr(text::trim_end(whole).size());
  return {static_cast<uint32_t>(ts_node_end_byte(node) - blank.size()),
          static_cast<uint32_t>(ts_node_end_point(node).row + 1 - std::ranges::count(blank, '\n'))};
}

bool Nodes::is_group(TSNode node) {
  cursor_.reset(node);
  for (bool more = cursor_.down(); more; more = cursor_.next()) {
    const std::string_view token = text_of(cursor_.node());
    if (token == "(" || token == ",") {
      return true;
    }
  }
  return false;
}

} // namespace wolf::syntax
