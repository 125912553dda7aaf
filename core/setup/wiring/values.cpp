#include "setup/wiring/values.hpp"

#include "engine/config/toml.hpp"
#include "engine/config/toml_edit.hpp"
#include "setup/wiring/json_entries.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::wiring {
namespace {

struct ValueRange {
  size_t begin = 0;
  size_t size = 0;
};

bool is_in_toml(const context::Change& change) { return change.path.ends_with(".toml"); }

// The object that holds the value, or as near to it as the keys lead.
Place holder_of(const jsonc::Editor& editor, const Keys& at) {
  return follow(editor, {at.begin(), at.end() - 1}, jsonc::Node::Kind::object);
}

std::optional<Place> place_of_value(const jsonc::Editor& editor, const Keys& at) {
  const Place holder = holder_of(editor, at);
  const std::vector<jsonc::Node>& members = holder.node->children;
  const auto member = std::ranges::find(members, at.back(), &jsonc::Node::key);
  if (holder.route.size() + 1 < at.size() || member == members.end()) {
    return std::nullopt;
  }
  return follow(editor, at, member->kind); // It refuses a key that is there twice.
}

std::optional<ValueRange> range_of_value(const std::string& source, const context::Change& change) {
  if (is_in_toml(change)) {
    for (const TomlOutline::Entry& entry : refusing([&] { return outline_toml(source); }).entries) {
      if (std::ranges::equal(entry.path, change.at, text::equals_ignoring_case)) {
        return ValueRange{entry.value, entry.end - entry.value};
      }
    }
    return std::nullopt;
  }
  Receipt unused;
  const jsonc::Editor editor = open_for_wiring(source, false, unused);
  const std::optional<Place> place = place_of_value(editor, change.at);
  return place
             ? std::optional(ValueRange{place->node->begin, place->node->end - place->node->begin})
             : std::nullopt;
}

// A text whose last line is not ended stays so.
template <class Edit> std::string with_toml_edit(const std::string& source, Edit edit) {
  const bool is_open = !text::without_bom(source).empty() && !source.ends_with('\n');
  const std::string added(is_open ? text::line_end_of(source) : "");
  std::string edited = refusing([&] { return edit(source + added); });
  edited.resize(edited.size() - (edited.ends_with(added) ? added.size() : 0));
  return edited;
}

} // namespace

std::string value_in(const std::string& source, const context::Change& change) {
  const std::optional<ValueRange> range = range_of_value(source, change);
  return range ? source.substr(range->begin, range->size) : "";
}

std::string with_value(const std::string& source, const context::Change& change, Receipt& receipt) {
  const std::optional<ValueRange> range = range_of_value(source, change);
  const auto replaced = [&] {
    return std::string(source).replace(range->begin, range->size, change.value.dump());
  };
  if (is_in_toml(change)) {
    return range ? replaced() : with_toml_edit(source, [&](const std::string& lines) {
      return with_toml_value(lines, "", change.at.back(), change.value);
    });
  }
  jsonc::Editor editor = open_for_wiring(source, change.strict, receipt);
  if (range) {
    return replaced();
  }
  const Place holder = holder_of(editor, change.at);
  if (holder.node->children.empty()) {
    receipt.empty_containers[holder.pointer] = editor.tail_of(*holder.node);
  }
  add_member(editor, holder, change.at, change.value);
  return editor.source();
}

std::string without_value(const std::string& source, const context::Change& change,
                          std::string_view previous, const Receipt& receipt) {
  const std::optional<ValueRange> range = range_of_value(source, change);
  if (!range) {
    return source;
  }
  if (!previous.empty()) {
    return std::string(source).replace(range->begin, range->size, previous);
  }
  if (is_in_toml(change)) {
    return with_toml_edit(source, [&](const std::string& lines) {
      return without_toml_value(lines, "", change.at.back());
    });
  }
  jsonc::Editor editor(source);
  remove_entry(editor, place_of_value(editor, change.at)->route, receipt, {});
  return without_added_root(editor, receipt);
}

} // namespace wolf::wiring
