#include "modules/index/syntax/repairs.hpp"

#include "modules/index/syntax/literals.hpp"
#include "modules/index/syntax/notebook.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/json.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace wolf::syntax {
namespace {

// Kotlin's grammar often takes an annotation for an expression, and with it the declaration after
// it. So it loses its arguments, and at the top level a modifier stands in for it.
void simplify_annotations(std::string& source) {
  for (size_t at = 0; at < source.size(); at = std::max(literal_end(source, at), at + 1)) {
    if (source[at] != '@' || (at > 0 && !text::is_space(source[at - 1]))) {
      continue;
    }
    size_t open = at + 1;
    while (text::is_word(source[open]) || source[open] == '.' || source[open] == ':') {
      ++open;
    }
    if (source[open] == '(') {
      const size_t end = parentheses_end(source, open);
      if (end == std::string_view::npos) {
        return;
      }
      blank(source, open, end);
    }
    const std::string_view name = std::string_view(source).substr(at, open - at);
    if ((at == 0 || source[at - 1] == '\n') && name.size() >= 4 && !name.starts_with("@file:")) {
      overwrite(source, at, open, "open");
    }
  }
}

// It also wants a line end or a semicolon after the last member in `class A { fun f() {} }`.
void end_one_line_bodies(std::string& source) {
  for (std::string_view line : text::lines(source)) {
    line = text::trim_end(line);
    const std::string_view head = line.substr(0, line.find('{'));
    const bool declares = text::contains(head, "class ") || text::contains(head, "object ") ||
                          text::contains(head, "interface ");
    if (declares && head.size() < line.size() && line.ends_with(" }") &&
        text::trim(line.substr(head.size() + 1)) != "}" && !line.ends_with("; }")) {
      source[static_cast<size_t>(&line.back() - source.data()) - 1] = ';';
    }
  }
}

// A grammar would take a word in `{{ schema }}.users` for the name. `_` stands in for such a tag,
// unless it only qualifies what follows or starts its line.
void blank_template_tags(std::string& source) {
  for (const auto& [opener, closer] :
       {std::pair<std::string_view, std::string_view>{"{{", "}}"}, {"{%", "%}"}, {"${", "}"}}) {
    for (size_t at = 0; (at = text::find(source, opener, at)) != text::npos;) {
      constexpr size_t longest_tag = 300;
      const size_t size = std::string_view(source).substr(at, longest_tag).find(closer, 2);
      const size_t start = std::exchange(at, at + (size == text::npos ? 2 : size + closer.size()));
      // After a quote it may be an array, as in '{{1, 2}, {3}}'.
      if (size != text::npos && (start == 0 || source[start - 1] != '\'')) {
        const bool qualifies = source[at] == '.';
        const bool is_value =
            !qualifies && opener != "{%" && start > 0 && source[start - 1] != '\n';
        overwrite(source, start, at + (qualifies ? 1 : 0), is_value ? "_" : "");
      }
    }
  }
}

// TypeScript's grammar reads the `<T>` that starts a call signature as a part of the type on the
// line before, unless a semicolon ends that.
void end_types_before_signatures(std::string& source) {
  bool follows_type = false;
  for (const std::string_view line : text::lines(source)) {
    const std::string_view code = text::trim(line.substr(0, line.find("//")));
    if (code.empty() || code.starts_with('*') || code.starts_with("/*")) {
      continue;
    }
    if (follows_type && code.starts_with('<') && !code.starts_with("< ") &&
        text::is_space(line[0])) {
      source[static_cast<size_t>(line.data() - source.data())] = ';';
    }
    const bool is_closed = text::is_word(code.back()) || text::contains("]>)}", {&code.back(), 1});
    follows_type = is_closed && !code.ends_with("=>") &&
                   (text::contains(code, ": ") || text::starts_with_any(code, ">|]|}|)"));
  }
}

constexpr std::array<std::pair<std::string_view, Repair>, 11> repairs{{
    {"split_conditionals", blank_split_conditionals},
    {"all_conditionals", blank_all_conditionals},
    {"annotation_macros", blank_annotation_macros},
    {"kotlin_annotations", simplify_annotations},
    {"one_line_bodies", end_one_line_bodies},
    {"call_signatures", end_types_before_signatures},
    {"template_tags", blank_template_tags},
    {"vue_code", keep_vue_code},
    {"svelte_code", keep_svelte_code},
    {"astro_code", keep_astro_code},
    {"notebook_code", keep_notebook_code},
}};

} // namespace

Repair repair_named(std::string_view name) {
  std::vector<std::string_view> known;
  for (const auto& [each, repair] : repairs) {
    if (each == name) {
      return repair;
    }
    known.push_back(each);
  }
  throw Error(text::format("unknown repair `{}` (known: {})", name, text::join(known, ", ")));
}

} // namespace wolf::syntax
