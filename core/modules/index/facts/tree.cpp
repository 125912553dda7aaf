#include "modules/index/facts/tree.hpp"

#include "util/text/word_list.hpp"

#include <memory>
#include <mutex>
#include <tree_sitter/api.h>
#include <unordered_map>

namespace wolf::facts {
namespace {

struct Labels {
  std::vector<Tree::Item> types; // By the grammar's number.
  std::vector<uint32_t> fields{0};
};

const Labels& labels_of(const TSLanguage* language) {
  // Not one for each thread: mingw frees a thread's objects before it runs their destructors.
  static std::unordered_map<const TSLanguage*, Labels> known;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  Labels& labels = known[language];
  while (labels.types.size() < ts_language_symbol_count(language)) {
    const auto symbol = static_cast<TSSymbol>(labels.types.size());
    const std::string_view name = ts_language_symbol_name(language, symbol);
    const bool is_named = ts_language_symbol_type(language, symbol) == TSSymbolTypeRegular;
    labels.types.push_back(
        {.type = hash_of(name),
         .is_named = is_named,
         .is_identifier =
             is_named && text::contains_any(name, "identifier") && name != "statement_identifier",
         .may_be_name = is_named && !text::contains_any(name, "string|comment|content|literal|text|"
                                                              "fragment|heredoc|regex|escape")});
  }
  while (labels.fields.size() <= ts_language_field_count(language)) {
    labels.fields.push_back(hash_of(
        ts_language_field_name_for_id(language, static_cast<TSFieldId>(labels.fields.size()))));
  }
  return labels;
}

} // namespace

Tree::Tree(const TSTree* tree, std::string_view text) : source(text) {
  const Labels& labels = labels_of(ts_tree_language(tree));
  const TSNode root = ts_tree_root_node(tree);
  items.reserve(ts_node_descendant_count(root) + 1);
  TSTreeCursor own = ts_tree_cursor_new(root);
  const std::unique_ptr<TSTreeCursor, void (*)(TSTreeCursor*)> cursor(&own, ts_tree_cursor_delete);
  std::vector<size_t> open;
  for (;;) {
    const TSNode node = ts_tree_cursor_current_node(&own);
    const TSSymbol symbol = ts_node_symbol(node);
    const bool is_error = symbol >= labels.types.size();
    if (is_error || !ts_node_is_extra(node)) {
      Item& item = items.emplace_back(is_error ? Item{.type = "ERROR"_node, .is_named = true}
                                               : labels.types[symbol]);
      item.field = labels.fields[ts_tree_cursor_current_field_id(&own)];
      item.start = ts_node_start_byte(node);
      item.end = ts_node_end_byte(node);
      item.line = ts_node_start_point(node).row + 1;
      item.last_line = item.is_named ? ts_node_end_point(node).row + 1 : item.line;
      item.after = static_cast<uint32_t>(items.size());
      if (ts_node_child_count(node) > 0) {
        item.is_identifier = item.may_be_name = false;
        if (open.size() >= deepest) {
          item.type = "unread"_node;
        } else if (ts_tree_cursor_goto_first_child(&own)) {
          open.push_back(items.size() - 1);
          continue;
        }
      }
    }
    while (!ts_tree_cursor_goto_next_sibling(&own)) {
      if (open.empty()) {
        return;
      }
      ts_tree_cursor_goto_parent(&own);
      items[open.back()].after = static_cast<uint32_t>(items.size());
      open.pop_back();
    }
  }
}

std::string_view Node::text() const {
  return at_ == 0 ? "" : tree_->source.substr(item().start, item().end - item().start);
}

Node Node::child_whose(uint32_t Tree::Item::*part, Label label) const {
  for (uint32_t child = at_ + 1; child < after(); child = tree_->items[child].after) {
    if (tree_->items[child].*part == label.hash) {
      return {tree_, child};
    }
  }
  return {};
}

Node Node::operator[](Label field) const { return child_whose(&Tree::Item::field, field); }

Node Node::find(Label label) const { return child_whose(&Tree::Item::type, label); }

Node Node::last() const {
  Node found;
  for (const Node child : *this) {
    found = child;
  }
  return found;
}

} // namespace wolf::facts
