#include "formats/json_text.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::knowledge {
namespace {

using text::npos;

size_t closing_quote(std::string_view text, size_t opening) {
  size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') {
    at += text[at] == '\\' ? 2 : 1;
  }
  return at;
}

// The white space that starts the line of `at`; none if that line began before `text`.
std::optional<std::string_view> indent_of(std::string_view text, const char* at) {
  const size_t line = text.rfind('\n', static_cast<size_t>(at - text.data()));
  if (line == npos) {
    return std::nullopt;
  }
  const std::string_view rest = text.substr(line + 1);
  return rest.substr(0, rest.find_first_not_of(" \t"));
}

std::string laid_out(const Json& value, std::optional<std::string_view> indent,
                     std::string_view line_end) {
  return indent ? text::replace_all(text::trim_end(value.pretty()), "\n",
                                    std::string(line_end).append(*indent))
                : value.dump();
}

std::string appended(std::string_view container, const std::string& label, const Json& value,
                     std::string_view line_end) {
  const std::vector<JsonItem> items = json_items(container);
  if (items.empty()) {
    const std::string outer(indent_of(container, &container.back()).value_or(""));
    const std::string inner = outer + "  ";
    return container.front() + std::string(line_end) + inner + label +
           laid_out(value, inner, line_end) + std::string(line_end) + outer + container.back();
  }
  const std::string_view last = items.back().value;
  const auto indent = indent_of(container, last.data());
  const std::string gap = indent ? std::string(line_end).append(*indent) : " ";
  return spliced(container, last.substr(last.size()),
                 "," + gap + label + laid_out(value, indent, line_end));
}

} // namespace

std::vector<JsonItem> json_items(std::string_view container) {
  std::vector<JsonItem> items;
  std::string_view key;
  size_t start = 1;
  size_t depth = 0;
  for (size_t at = 1; at < container.size(); ++at) {
    const char c = container[at];
    const bool closes = c == ']' || c == '}';
    if (c == '"') {
      at = closing_quote(container, at);
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0) {
      depth -= closes ? 1 : 0;
    } else if (c == ':' || c == ',' || closes) {
      const std::string_view piece = text::trim(container.substr(start, at - start));
      if (c == ':') {
        key = piece.substr(1, piece.size() - 2);
      } else if (!piece.empty()) {
        items.push_back({key, piece});
      }
      start = at + 1;
    }
  }
  return items;
}

std::string spliced(std::string_view text, std::string_view part, std::string_view with) {
  return std::string(text).replace(static_cast<size_t>(part.data() - text.data()), part.size(),
                                   with);
}

std::string with_item(std::string_view array, const Json& item, std::string_view line_end) {
  return appended(array, "", item, line_end);
}

std::string with_member(std::string_view object, std::string_view key, const Json& value,
                        std::string_view line_end) {
  std::vector<JsonItem> members = json_items(object);
  // Of two members with one name, a reader takes the last.
  std::ranges::reverse(members);
  const auto member = std::ranges::find(members, key, &JsonItem::key);
  return member == members.end()
             ? appended(object, Json(key).dump() + ": ", value, line_end)
             : spliced(object, member->value,
                       laid_out(value, indent_of(object, member->value.data()), line_end));
}

} // namespace wolf::knowledge
