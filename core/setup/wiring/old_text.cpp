#include "setup/wiring/old_text.hpp"

#include "setup/wiring/hook_entries.hpp"
#include "setup/wiring/json_entries.hpp"
#include "util/markdown/fences.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

using jsonc::Editor;
using jsonc::Node;
using Lines = std::vector<std::string_view>;

std::string command_line_of(const Node& hook) {
  std::string line;
  for (const Node& member : hook.children) {
    if (member.key == "command" || member.key == "args") {
      line.append(member.scalar.view()).append(" ");
      for (const Node& argument : member.children) {
        line.append(argument.scalar.view()).append(" ");
      }
    }
  }
  return line;
}

// The last first, so that removing one moves no other.
void find_old_hooks(const Node& node, const Json& old, Route& route, std::vector<Route>& found) {
  for (size_t index = node.children.size(); index-- > 0;) {
    route.push_back(index);
    const std::string command = command_line_of(node.children[index]);
    if (!names_old_script(command, old)) {
      find_old_hooks(node.children[index], old, route, found);
    } else if (!chains_commands(command)) {
      found.push_back(route);
    }
    route.pop_back();
  }
}

std::string without_entries(Editor& editor, const std::vector<Route>& routes,
                            const Receipt& receipt) {
  for (const Route& route : routes) {
    remove_entry(editor, route, receipt, {});
  }
  return routes.empty() ? editor.source() : without_added_root(editor, receipt);
}

bool is_blank(const Lines& lines, size_t index) {
  return index < lines.size() && text::trim(lines[index]).empty();
}

// The line after the paragraph at `first`, or `first` if that is the user's. A formatter may have
// wrapped its sentences, and the user's text may follow without a blank line.
size_t end_of_paragraph(const Lines& lines, size_t first, const Json& old) {
  if (first == lines.size()) {
    return first;
  }
  const std::string_view line = text::trim(lines[first]);
  if (std::ranges::count(old["lines"].strings(), line) > 0) {
    return first + 1;
  }
  if (std::ranges::none_of(old["paragraphs"].strings(),
                           [&](const std::string& start) { return line.starts_with(start); })) {
    return first;
  }
  for (size_t last = first; last < lines.size() && !is_blank(lines, last); ++last) {
    if (text::trim_end(lines[last]).ends_with('.')) {
      return last + 1;
    }
  }
  return first + 1;
}

// The line after the preamble at `first`, or `first`. One paragraph alone may be the user's.
size_t end_of_preamble(const Lines& lines, size_t first, const Json& old) {
  size_t end = first + (text::trim(lines[first]) == old["heading"].view() ? 1 : 0);
  size_t parts = end - first;
  for (size_t next = end;; next = end, ++parts) {
    while (parts > 0 && is_blank(lines, next)) {
      ++next;
    }
    const size_t after = end_of_paragraph(lines, next, old);
    if (after == next) {
      break;
    }
    end = after;
  }
  // The older tools put two blank lines before the user's text.
  for (const size_t limit = end + 2; end < limit && is_blank(lines, end);) {
    ++end;
  }
  return parts < 2 ? first : end;
}

} // namespace

bool names_old_script(std::string_view source, const Json& old) {
  const std::string paths = text::replace_all(text::replace_all(source, "\\", "/"), "//", "/");
  return std::ranges::any_of(old["scripts"].strings(), [&](const std::string& script) {
    for (size_t at = 0; (at = text::find(paths, script, at)) != std::string_view::npos;) {
      at += script.size();
      if (at == paths.size() || !(text::is_word(paths[at]) || paths[at] == '.')) {
        return true;
      }
    }
    return false;
  });
}

std::string without_old_hooks(std::string source, const Json& old, const Receipt& receipt) {
  if (!names_old_script(source, old) || !jsonc::parse(source).root) {
    return source;
  }
  Editor editor(std::move(source));
  Route route;
  std::vector<Route> found;
  find_old_hooks(editor.root(), old, route, found);
  return without_entries(editor, found, receipt);
}

std::string without_old_item(std::string source, const Json& old, const Receipt& receipt) {
  const std::string name = old["value"].string();
  if (!text::contains(source, name) || !jsonc::parse(source).root) {
    return source;
  }
  Editor editor(std::move(source));
  const Place list = follow(editor, old["at"].strings(), Node::Kind::array);
  std::vector<Route> found;
  for (size_t index = list.node->is_array() ? list.node->children.size() : 0; index-- > 0;) {
    const std::string_view item = list.node->children[index].scalar.view();
    if (item == name || item.starts_with(name + "@")) {
      found.emplace_back(list.route).push_back(index);
    }
  }
  return without_entries(editor, found, receipt);
}

std::string without_old_preamble(std::string_view source, const Json& old) {
  const Lines lines = text::lines(text::without_bom(source));
  const char* const source_end = source.data() + source.size();
  const char* done = source.data();
  std::string rest;
  knowledge::Fences fences;
  for (size_t index = 0; index < lines.size();) {
    const size_t end = fences.take(lines[index]) ? index : end_of_preamble(lines, index, old);
    if (end > index) {
      rest.append(done, lines[index].data());
      done = end < lines.size() ? lines[end].data() : source_end;
    }
    index = std::max(end, index + 1);
  }
  return rest.append(done, source_end);
}

} // namespace wolf::wiring
