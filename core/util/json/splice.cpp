#include "util/json/splice.hpp"

#include "util/json/jsonc.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::jsonc {
namespace {

// The white space that starts the line of `at`; none if that line began before `text`.
std::optional<std::string_view> indent_of(std::string_view text, const char* at) {
  const size_t line = text.rfind('\n', static_cast<size_t>(at - text.data()));
  if (line == none) {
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
  const std::vector<Item> items = items_of(container);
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

std::vector<Item> items_of(std::string_view container) {
  std::vector<Item> items;
  const Document document = parse(container);
  for (const Node& child : document.root.value().children) {
    items.push_back({child.key, container.substr(child.begin, child.end - child.begin)});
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
  std::vector<Item> members = items_of(object);
  // Of two members with one name, a reader takes the last.
  std::ranges::reverse(members);
  const auto member = std::ranges::find(members, key, &Item::key);
  return member == members.end()
             ? appended(object, Json(key).dump() + ": ", value, line_end)
             : spliced(object, member->value,
                       laid_out(value, indent_of(object, member->value.data()), line_end));
}

} // namespace wolf::jsonc
