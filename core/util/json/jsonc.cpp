#include "util/json/jsonc.hpp"

#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::jsonc {
namespace {

constexpr int max_depth = 256; // As deep as Json::parse goes.

class Parser {
public:
  explicit Parser(std::string_view source)
      : source_(source), at_(source.size() - text::without_bom(source).size()) {}

  Document document() {
    Document result;
    skip_trivia();
    if (at_ < source_.size()) {
      read_value(result.root.emplace(), 0);
      skip_trivia();
    }
    if (at_ < source_.size()) {
      expected("the end of the file");
    }
    result.first_extension = first_extension_;
    return result;
  }

private:
  std::string_view rest() const { return source_.substr(at_); }

  bool take(char wanted) {
    const bool found = rest().starts_with(wanted);
    at_ += found ? 1 : 0;
    return found;
  }

  [[noreturn]] void expected(std::string_view what) const {
    for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
      if (rest().starts_with(marker)) {
        throw Refusal(source_, at_, "a merge conflict marker; resolve the conflict");
      }
    }
    throw Refusal(source_, at_, text::format("not valid JSON, expected {}; correct it", what));
  }

  Gap skip_trivia() {
    for (Gap gap{at_};; gap.begin = at_) {
      at_ = source_.size() - text::trim_start(rest()).size();
      const size_t comment = at_;
      if (rest().starts_with("//")) {
        at_ = std::min(source_.find_first_of("\r\n", at_), source_.size());
        gap.ends_line_comment = true;
      } else if (rest().starts_with("/*")) {
        const size_t close = source_.find("*/", at_ + 2);
        if (close == none) {
          expected("*/ to close this comment");
        }
        at_ = close + 2;
        gap.ends_line_comment = false;
      } else {
        return gap;
      }
      ++comments_;
      first_extension_ = std::min(first_extension_, comment);
    }
  }

  Json read_scalar() {
    const size_t begin = at_;
    if (take('"')) {
      while (at_ < source_.size() && !take('"')) {
        at_ = std::min(at_ + (source_[at_] == '\\' ? 2 : 1), source_.size());
      }
    } else {
      at_ = std::min(source_.find_first_of(",:[]{}/\" \t\r\n", at_), source_.size());
    }
    try {
      return Json::parse(source_.substr(begin, at_ - begin));
    } catch (const Error&) {
      at_ = begin;
      expected("a value");
    }
  }

  void read_key(Node& member) {
    if (!rest().starts_with('"')) {
      expected("a key in double quotes, or }");
    }
    member.key = read_scalar().string();
    skip_trivia();
    if (!take(':')) {
      expected("a colon");
    }
    skip_trivia();
  }

  void read_children(Node& parent, char closer, int depth) {
    const size_t comments_before = comments_;
    Gap gap = skip_trivia();
    while (!take(closer)) {
      if (!parent.children.empty() && parent.children.back().comma == none) {
        expected(text::format("a comma or {}", closer));
      }
      Node& child = parent.children.emplace_back();
      child.lead = gap;
      child.start = at_;
      if (parent.is_object()) {
        read_key(child);
      }
      read_value(child, depth + 1);
      gap = skip_trivia();
      if (take(',')) {
        child.comma = at_ - 1;
        gap = skip_trivia();
      }
    }
    if (!parent.children.empty()) {
      first_extension_ = std::min(first_extension_, parent.children.back().comma);
    }
    parent.tail = gap;
    parent.holds_comment = comments_ != comments_before;
  }

  void read_value(Node& node, int depth) {
    if (depth > max_depth) {
      expected(text::format("at most {} levels of nesting", max_depth));
    }
    node.begin = at_;
    if (take('{')) {
      node.kind = Node::Kind::object;
      read_children(node, '}', depth);
    } else if (take('[')) {
      node.kind = Node::Kind::array;
      read_children(node, ']', depth);
    } else {
      node.scalar = read_scalar();
    }
    node.end = at_;
  }

  std::string_view source_;
  size_t at_;
  size_t comments_ = 0;
  size_t first_extension_ = none;
};

} // namespace

Document parse(std::string_view source) { return Parser(source).document(); }

Json value_of(const Node& node) {
  Json value = node.is_object() ? Json::object() : node.is_array() ? Json::array() : node.scalar;
  for (const Node& child : node.children) {
    node.is_object() ? value.set(child.key, value_of(child)) : value.push(value_of(child));
  }
  return value;
}

bool covers(const Node& node, const Json& wanted) {
  const auto has_child = [&](std::string_view key, const Json& value) {
    return std::ranges::any_of(
        node.children, [&](const Node& child) { return child.key == key && covers(child, value); });
  };
  if (node.is_object()) {
    return wanted.is_object() && std::ranges::all_of(wanted.members(), [&](const auto& member) {
             return has_child(member.first, member.second);
           });
  }
  if (node.is_array()) {
    return wanted.is_array() && std::ranges::all_of(wanted.items(), [&](const Json& item) {
             return has_child("", item);
           });
  }
  return node.scalar == wanted;
}

} // namespace wolf::jsonc
