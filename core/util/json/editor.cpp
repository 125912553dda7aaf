#include "util/json/editor.hpp"

#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::jsonc {

struct Editor::Layout {
  std::string line_start; // A line end and the indentation; empty to stay on one line.
  std::string step;       // One level of indentation.
  std::string space;      // After a colon, and after a comma within a line.

  std::string label(std::string_view key) const { return Json(key).dump() + ":" + space; }

  std::string print(const Json& value) const {
    if (value.empty()) {
      return value.dump();
    }
    const Layout inner{line_start.empty() ? "" : line_start + step, step, space};
    std::vector<std::string> parts;
    for (const auto& [key, member] : value.members()) {
      parts.push_back(label(key) + inner.print(member));
    }
    for (const Json& item : value.is_array() ? value.items() : std::vector<Json>()) {
      parts.push_back(inner.print(item));
    }
    const std::string body =
        inner.line_start +
        text::join(parts, "," + (line_start.empty() ? space : inner.line_start)) + line_start;
    return value.is_array() ? "[" + body + "]" : "{" + body + "}";
  }
};

Editor::Editor(std::string source) : source_(std::move(source)) { reparse(); }

void Editor::reparse() { root_ = parse(source_).root.value(); }

std::string Editor::tail_of(const Node& container) const {
  return source_.substr(container.tail.begin, container.end - 1 - container.tail.begin);
}

bool Editor::starts_line(const Node& child) const {
  return source_.find('\n', child.lead.begin) < child.start;
}

std::string Editor::indent_at(size_t offset) const {
  const size_t line = source_.rfind('\n', offset) + 1;
  return source_.substr(line, source_.find_first_not_of(" \t", line) - line);
}

Editor::Layout Editor::layout_in(const Node& container) const {
  const std::vector<Node>& top = root_.children;
  const auto indented = std::ranges::find_if(top, [&](const Node& n) { return starts_line(n); });
  Layout layout{"", indented == top.end() ? "  " : indent_at(indented->start),
                top.empty() || source_[top.front().begin - 1] != ':' ? " " : ""};
  const std::string line_end(text::line_end_of(source_));
  if (!container.children.empty() && starts_line(container.children.back())) {
    layout.line_start = line_end + indent_at(container.children.back().start);
  } else if (container.tail.ends_line_comment ||
             (container.children.empty() && (top.empty() || indented != top.end()))) {
    layout.line_start = line_end + indent_at(container.begin) + layout.step;
  }
  return layout;
}

void Editor::append(const Node& container, std::string_view key, const Json& value) {
  const Layout layout = layout_in(container);
  const Node* last = container.children.empty() ? nullptr : &container.children.back();
  std::string added =
      layout.line_start.empty() && last != nullptr ? layout.space : layout.line_start;
  added += (container.is_object() ? layout.label(key) : "") + layout.print(value);
  if (last != nullptr && last->comma != none) {
    added += ',';
  }
  size_t replaced = 0;
  if (const std::string tail = tail_of(container);
      last == nullptr && !layout.line_start.empty() && tail.find_first_of("\r\n") == none) {
    added.append(text::line_end_of(source_)).append(indent_at(container.begin));
    replaced = tail.size();
  }
  source_.replace(container.tail.begin, replaced, added);
  if (last != nullptr && last->comma == none) {
    source_.insert(last->end, ",");
  }
  reparse();
}

void Editor::set_scalar(const Node& node, const Json& value) {
  source_.replace(node.begin, node.end - node.begin, value.dump());
  reparse();
}

void Editor::remove(const Node& container, size_t index) {
  const Node& child = container.children[index];
  if (child.comma != none) {
    source_.erase(child.comma, 1);
  }
  const size_t next = source_.find_first_not_of(" \t\r\n", child.end);
  const bool ends_line = source_.find_first_of("\r\n", child.end) < next;
  // What follows on the line must not slide into a comment on the line before.
  if (index + 1 < container.children.size() || (child.lead.ends_line_comment && !ends_line)) {
    source_.erase(child.start, next - child.start);
  } else {
    source_.erase(child.lead.begin, child.end - child.lead.begin);
  }
  if (child.comma == none && index > 0) {
    source_.erase(container.children[index - 1].comma, 1);
  }
  reparse();
}

void Editor::set_tail(const Node& container, std::string_view space) {
  if (!container.tail.ends_line_comment) {
    source_.replace(container.tail.begin, tail_of(container).size(), space);
    reparse();
  }
}

} // namespace wolf::jsonc
