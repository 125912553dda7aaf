#include "modules/index/anatomy/own_words.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <vector>

namespace wolf::anatomy {
namespace {

constexpr size_t max_names = 300;
constexpr std::string_view modifiers = "export default declare pub public internal abstract final "
                                       "sealed static partial open data async unsafe typedef local";
constexpr std::string_view keywords = "function class interface enum struct trait type record "
                                      "protocol object module def defmodule fn func fun";

using Names = std::vector<std::string_view>;

void add_name(std::string_view name, Names& names) {
  if (!name.empty() && !name.starts_with('_') && name != "default" && names.size() < max_names &&
      std::ranges::find(names, name) == names.end()) {
    names.push_back(name);
  }
}

std::string_view take_word(std::string_view& rest) {
  const auto end = std::ranges::find_if_not(rest, [](char c) {
    return text::is_word(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
  });
  const std::string_view word(rest.begin(), end);
  rest.remove_prefix(std::min(rest.find_first_not_of(" *", word.size()), rest.size()));
  return word;
}

// The name in `pub fn name`, `export const name` or `class Name`.
std::string_view declared_name(std::string_view line) {
  const bool is_export = line.starts_with("export ");
  std::string_view word = take_word(line);
  while (text::is_listed(word, modifiers)) {
    word = take_word(line);
  }
  if (!text::is_listed(word, keywords) && !(is_export && text::is_listed(word, "const let var"))) {
    return "";
  }
  std::string_view name = take_word(line);
  name = text::is_listed(name, "class struct enum interface") ? take_word(line) : name;
  // What comes before a dot is the receiver, as in `fun String.shout`.
  while (text::is_listed(word, "fun def defmodule function") && line.starts_with('.')) {
    line.remove_prefix(1);
    name = take_word(line);
  }
  const bool only_mentions = line.starts_with(';') || name == "extends";
  return only_mentions ? "" : name;
}

// In C and shell, a function has no keyword: `int name(...) {`.
std::string_view function_name(std::string_view line) {
  const size_t open = line.find('(');
  if (open == line.npos || !text::is_letter(line.front()) || line.find('=') < open) {
    return "";
  }
  const std::string_view before = text::trim_end(line.substr(0, open));
  const std::string_view name = before.substr(before.find_last_of(" *&") + 1);
  const bool has_type = name.size() < before.size();
  const bool is_name =
      std::ranges::all_of(name, [](char c) { return text::is_word(c) || c == ':'; });
  const bool is_function = has_type
                               ? line.ends_with('{') || line.ends_with(')') || line.ends_with(");")
                               : line.ends_with("() {");
  return is_name && is_function ? name : "";
}

// `list` follows the brace of `export { a, b as c }` or `module.exports = { a, b: c }`.
void add_listed(std::string_view list, Names& names) {
  list = list.substr(0, std::min<size_t>(list.find_first_of("{}(["), 1000));
  for (std::string_view item : text::split(list, ',')) {
    item = text::trim(item);
    const size_t alias = item.find(" as ");
    item.remove_prefix(alias != item.npos                            ? alias + 4
                       : text::starts_with_any(item, "type |async ") ? item.find(' ') + 1
                                                                     : 0);
    add_name(take_word(item), names);
  }
}

// The name in `name;` or `class Name {`, and none in any other expression.
std::string_view assigned_name(std::string_view value) {
  std::string_view rest = value;
  const std::string_view word = take_word(rest);
  return rest.empty() || rest == ";" ? word : declared_name(value);
}

// The C family declares with `struct name *f()` and `struct name x = ...` too.
bool defines_type(std::string_view line) {
  return line.find_first_of("(=;") == line.npos || line.ends_with("};");
}

// The name in `export default function name` or `export default name;`.
std::string_view default_export(std::string_view line) {
  const std::string_view name = declared_name(line);
  return name.empty() ? assigned_name(line.substr(line.find("default ") + 8)) : name;
}

std::string listed(Names names, std::string_view main, std::string_view path, size_t most) {
  const std::string_view file = platform::file_name_of(path);
  std::string stem(file.substr(0, file.find('.')));
  std::erase_if(stem, [](char c) { return c == '-' || c == '_'; });
  std::ranges::stable_partition(names, [&](std::string_view name) {
    return name == main || text::equals_ignoring_case(name, stem);
  });
  if (names.size() > most) {
    names.resize(most);
    names.emplace_back("…");
  }
  return text::join(names, ", ");
}

} // namespace

std::string list_definitions(std::string_view head, std::string_view path, size_t most) {
  const std::string extension = platform::extension_of(path);
  const bool is_script =
      text::is_listed(extension, "js jsx mjs cjs ts tsx mts cts vue svelte astro");
  const bool is_c = text::is_listed(extension, "c h cc cpp cxx hh hpp hxx cu");
  const bool is_shell = text::is_listed(extension, "sh bash zsh");
  if (!is_script && !is_c && !is_shell &&
      !text::is_listed(extension, "py pyi rb go rs java kt scala cs swift php dart lua ex zig")) {
    return "";
  }
  Names exported;
  Names defined;
  std::string_view main;
  for (std::string_view line : text::lines(head)) {
    if (line.empty() || text::is_space(line.front())) {
      continue;
    }
    if (is_script && line.starts_with("export default ")) {
      add_name(main = default_export(line), exported);
    } else if (is_script &&
               text::starts_with_any(line, "export {|export type {|module.exports = {")) {
      add_listed(head.substr(static_cast<size_t>(line.data() - head.data()) + line.find('{') + 1),
                 exported);
    } else if (is_script && text::starts_with_any(line, "exports.|module.exports.")) {
      line.remove_prefix(line.find("exports.") + 8);
      add_name(take_word(line), exported);
    } else if (is_script && line.starts_with("module.exports = ")) {
      add_name(assigned_name(line.substr(line.find('=') + 2)), exported);
    } else if (const std::string_view name = is_c || is_shell ? function_name(line) : "";
               !name.empty()) {
      add_name(name, defined);
    } else if (!is_c || defines_type(line)) {
      add_name(declared_name(line), is_script && line.starts_with("export ") ? exported : defined);
    }
  }
  return !exported.empty()  ? "Exports " + listed(exported, main, path, most)
         : !defined.empty() ? "Defines " + listed(defined, main, path, most)
                            : "";
}

} // namespace wolf::anatomy
