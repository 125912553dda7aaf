#include "modules/index/anatomy/describe.hpp"

#include "modules/index/anatomy/own_words.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::anatomy {
namespace {

enum class Kind : uint8_t { data, markup, html, json_manifest, settings, code };

struct Language {
  Kind kind = Kind::data;
  CommentSyntax comments{};
};

Language language_of(std::string_view path) {
  const std::string name = text::lower(platform::file_name_of(path));
  const std::string extension = platform::extension_of(path);
  const auto is = [&](std::string_view extensions) {
    return text::is_listed(extension, extensions);
  };
  if (is("js jsx mjs cjs ts tsx mts cts c h cc cpp cxx hh hpp hxx m mm cu go rs zig dart proto sol "
         "css scss less jsonc")) {
    return {Kind::code, {.line = "//", .open = "/*", .close = "*/"}};
  }
  if (is("java kt kts scala groovy gradle cs swift php")) {
    return {Kind::code, {.line = "//", .open = "/*", .close = "*/", .one_type_a_file = true}};
  }
  if (is("py pyi pyx bzl")) {
    return {Kind::code, {.line = "#", .docstrings = true}};
  }
  if (is("sh bash zsh fish rb rake pl pm r jl ex exs nim ps1 cmake mk tf nix awk graphql") ||
      name == "cmakelists.txt" || name.starts_with("dockerfile")) {
    return {Kind::code, {.line = "#"}};
  }
  if (is("sql lua hs elm")) {
    return {Kind::code, {.line = "--", .open = "/*", .close = "*/"}};
  }
  if (is("el clj cljs lisp scm")) {
    return {Kind::code, {.line = ";"}};
  }
  if (is("vue svelte astro xml")) {
    return {Kind::code, {.line = "//", .open = "<!--", .close = "-->"}};
  }
  if (is("md mdx mdc markdown rst adoc txt") || name == "readme") {
    return {Kind::markup};
  }
  if (is("html htm")) {
    return {Kind::html};
  }
  if (is("toml yaml yml cfg ini conf")) {
    return {Kind::settings, {.line = "#"}};
  }
  if (text::is_listed(name, "package.json composer.json deno.json vcpkg.json manifest.json") ||
      name.ends_with(".schema.json")) {
    return {Kind::json_manifest};
  }
  // Scripts and makefiles. In a dot file, the first comment is about the first group of lines.
  const bool is_bare = extension.empty() && !text::starts_with_any(name, ".|licen|copying|notice");
  return is_bare ? Language{Kind::code, {.line = "#", .open = "/*", .close = "*/"}} : Language{};
}

std::string find_description(std::string_view path, std::string_view head) {
  const Language language = language_of(path);
  std::string found;
  switch (language.kind) {
  case Kind::markup:
    return markup_title(head, platform::extension_of(path) != "txt");
  case Kind::html:
    return element_text(head, "title");
  case Kind::json_manifest:
    return json_description(head);
  case Kind::settings:
    found = settings_description(head);
    return found.empty() ? doc_comment(head, language.comments, path) : found;
  case Kind::code:
    found = doc_comment(head, language.comments, path);
    return found.empty() ? list_definitions(head, path) : found;
  case Kind::data:
    break;
  }
  return found;
}

} // namespace

bool can_describe(std::string_view path) { return language_of(path).kind != Kind::data; }

std::string describe(std::string_view path, std::string_view head) {
  std::string found = find_description(path, head);
  std::ranges::replace_if(
      found, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  // U+FFFD stands for the bytes of another encoding, which we do not guess.
  return has_words(found) && !text::contains(found, "\uFFFD") ? text::one_line(found) : "";
}

} // namespace wolf::anatomy
