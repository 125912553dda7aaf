// Vue, Svelte and Astro files as TypeScript. Scripts stay as they are. An expression in the markup
// stays as `[expression]` and a component's tag as its name, so that they count as uses.
// The rest is blanked.
#include "modules/index/syntax/literals.hpp"
#include "modules/index/syntax/repairs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf::syntax {
namespace {

enum class Dialect : uint8_t { vue, svelte, astro };

// These bound the search for brackets that never close, and so keep the time linear.
constexpr size_t longest_expression = 4000;
constexpr size_t most_unclosed_braces = 500;

// Where the bracket that opens `code` closes; npos if it does not, or if they do not pair up.
size_t closing_bracket(std::string_view code) {
  code = code.substr(0, longest_expression);
  std::string awaited;
  for (size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    const std::string_view pair = code.substr(at, 2);
    const bool in_string = !awaited.empty() && text::contains("\"'`", {&awaited.back(), 1});
    if (c == '\\') {
      ++at;
    } else if (!awaited.empty() && c == awaited.back()) {
      awaited.pop_back();
      if (awaited.empty()) {
        return at;
      }
    } else if (in_string) {
      if (awaited.back() == '`' && pair == "${") {
        awaited += '}';
        ++at;
      }
    } else if (pair == "//" || pair == "/*") {
      at = literal_end(code, at) - 1;
    } else if (const size_t kind = std::string_view("([{\"'`").find(c); kind != text::npos) {
      awaited += std::string_view(")]}\"'`")[kind];
    } else if (c == ')' || c == ']' || c == '}') {
      return text::npos;
    }
  }
  return text::npos;
}

// Where the first tag outside a string starts; npos if there is none.
size_t first_tag(std::string_view code) {
  for (size_t at = 0; at + 1 < code.size(); ++at) {
    if (code[at] == '<' && (code[at + 1] == '>' || text::is_letter(code[at + 1]))) {
      return at;
    }
    if (const char quote = code[at]; quote == '"' || quote == '\'' || quote == '`') {
      for (++at; at < code.size() && code[at] != quote;) {
        at += code[at] == '\\' ? 2 : 1;
      }
    }
  }
  return text::npos;
}

// The whole expression at the start of a broken one: `a && b.map` in `a && b.map((c) => (`.
std::string_view leading_expression(std::string_view code) {
  size_t at = 0;
  while (at < code.size() && !text::starts_with_any(code.substr(at), "? |?\n|=>")) {
    const bool opens = code[at] == '(' || code[at] == '[' || code[at] == '{';
    const size_t size = opens ? closing_bracket(code.substr(at)) : 0;
    if (size == text::npos) {
      break;
    }
    at += size + 1;
  }
  code = code.substr(0, code.substr(at).starts_with("=>") ? 0 : at);
  return code.substr(0, code.find_last_not_of(" \t\n&|?.") + 1);
}

// The expression between Svelte's braces, as `items` in `#each items as item`; empty if none.
std::string_view svelte_expression(std::string_view code) {
  if (!text::starts_with_any(code, "#|:|@|/")) {
    return code;
  }
  if (!text::starts_with_any(code, "#if|:else if|#each|#await|#key|@html|@render|@const|@attach")) {
    return code.substr(0, 0);
  }
  const std::string_view ends = code.starts_with("#each")    ? " as "
                                : code.starts_with("#await") ? " then| catch"
                                                             : "";
  const bool assigns = code.starts_with("@const");
  code.remove_prefix(code.starts_with(':') ? 8 : 1 + first_word(code.substr(1)).size());
  code.remove_prefix(assigns ? code.find('=') + 1 : 0);
  text::any_of_list(ends, '|', [&](std::string_view end) {
    code = code.substr(0, code.rfind(end));
    return false;
  });
  return code;
}

struct Tag {
  size_t start = 0;
  std::string_view name{};
  std::string_view lang{};
  std::string_view type{};
  std::string_view src{};
  bool is_raw = false;
  bool closes_itself = false;
};

class Component {
public:
  Component(std::string_view source, Dialect dialect)
      : source_(source), dialect_(dialect), code_(source) {
    blank(code_, 0, code_.size());
  }

  std::string code() && {
    if (dialect_ == Dialect::astro) {
      read_front_matter();
    }
    while ((at_ = source_.find_first_of("<{", at_)) < source_.size()) {
      const std::string_view rest = source_.substr(at_);
      if (rest.starts_with("<!--")) {
        skip_to("-->");
      } else if (rest.starts_with('{')) {
        read_braces();
      } else if (rest.size() > 1 && text::is_letter(rest[1])) {
        read_element();
      } else {
        templates_ -= templates_ > 0 && rest.starts_with("</template") ? 1 : 0;
        ++at_;
      }
    }
    return std::move(code_);
  }

private:
  size_t offset_of(std::string_view part) const {
    return static_cast<size_t>(part.data() - source_.data());
  }

  void keep(std::string_view part) { std::ranges::copy(part, code_.data() + offset_of(part)); }

  void mark(size_t at, char c) {
    if (at < code_.size() && code_[at] == ' ') {
      code_[at] = c;
    }
  }

  // What lies before `end`, or before the end of the file.
  std::string_view skip_to(std::string_view end) {
    const size_t start = std::min(at_, source_.size());
    at_ = std::min(text::find(source_, end, start), source_.size());
    return source_.substr(start, at_ - start);
  }

  std::string_view take_until(std::string_view stops) {
    const size_t start = at_;
    at_ = std::min(source_.find_first_of(stops, at_), source_.size());
    return source_.substr(start, at_ - start);
  }

  bool is_at(char c) const { return at_ < source_.size() && source_[at_] == c; }

  void read_front_matter() {
    if (const std::string_view rest = text::trim_start(source_); rest.starts_with("---")) {
      at_ = offset_of(rest) + 3;
      keep(skip_to("\n---"));
      mark(at_ + 1, ';');
    }
  }

  // The brackets replace the bytes at `open` and `close`. What might not parse is left out, since
  // an error could cost the script its symbols.
  void keep_expression(size_t open, std::string_view code, size_t close,
                       std::string_view brackets = "[]") {
    code = text::trim_start(code);
    code.remove_prefix(code.starts_with("...") ? 3 : 0);
    if (code.empty() || code.size() > longest_expression || code_[close] == '\n' ||
        text::starts_with_any(code, "//|/*") ||
        text::contains_any(code, "&amp;|&lt;|&gt;|&quot;") ||
        closing_bracket(text::format("[{}]", code)) != code.size() + 1) {
      return;
    }
    mark(open - 1, ';');
    mark(open, brackets[0]);
    keep(code);
    mark(close, brackets[1]);
  }

  void read_braces() {
    const size_t open = at_++;
    // There it is an object or a block, in the code between two pieces of markup.
    const std::string_view before = text::trim_end(source_.substr(0, open));
    if (dialect_ == Dialect::astro && (before.ends_with('(') || before.ends_with("=>"))) {
      return;
    }
    if (dialect_ == Dialect::vue) {
      if (templates_ > 0 && is_at('{')) {
        ++at_;
        const std::string_view code = skip_to("}}");
        if (at_ < source_.size()) {
          keep_expression(open + 1, code, at_);
        }
      }
      return;
    }
    if ((dialect_ == Dialect::svelte && is_at('/')) || unclosed_ == most_unclosed_braces) {
      return;
    }
    const size_t size = closing_bracket(source_.substr(open));
    unclosed_ += size == text::npos ? 1 : 0;
    const std::string_view code = source_.substr(at_, std::min(size - 1, longest_expression));
    // Astro's expressions can hold markup, which is no JSX and is read like the rest.
    if (const size_t tag = dialect_ == Dialect::astro ? first_tag(code) : text::npos;
        tag != text::npos) {
      const std::string_view start = leading_expression(code.substr(0, tag));
      keep_expression(open, start, at_ + start.size());
      at_ += tag;
    } else if (size != text::npos) {
      keep_expression(open, dialect_ == Dialect::svelte ? svelte_expression(code) : code,
                      open + size);
      at_ = open + size + 1;
    }
  }

  void keep_directive(std::string_view name, std::string_view value) {
    const size_t open = offset_of(value) - 1;
    const size_t close = offset_of(value) + value.size();
    if (text::starts_with_any(name, "@|v-on:")) {
      const bool is_function = text::starts_with_any(value, "function|async function");
      keep_expression(open, value, close, is_function ? "[]" : "{}");
    } else if (name == "v-for") {
      const size_t keyword = std::min(value.find(" in "), value.find(" of "));
      keep_expression(open, value.substr(keyword == text::npos ? value.size() : keyword + 4),
                      close);
    } else if (text::starts_with_any(name, ":|v-") && !name.starts_with("v-slot")) {
      keep_expression(open, value, close);
    }
  }

  std::string_view read_value(std::string_view name) {
    if (!is_at('"') && !is_at('\'')) {
      return is_at('{') && dialect_ != Dialect::vue ? "" : take_until(" \t\n>");
    }
    const std::string stops{source_[at_++], '{'};
    const size_t start = at_;
    for (take_until(stops); is_at('{'); take_until(stops)) {
      if (dialect_ == Dialect::svelte) {
        read_braces();
      } else {
        ++at_;
      }
    }
    const std::string_view value = source_.substr(start, at_ - start);
    if (at_ < source_.size()) {
      ++at_;
      if (dialect_ == Dialect::vue && templates_ > 0) {
        keep_directive(name, value);
      }
    }
    return value;
  }

  Tag read_tag() {
    Tag tag{.start = at_++};
    tag.name = take_until(" \t\n/>{<");
    while (at_ < source_.size() && !is_at('>') && !is_at('<')) {
      if (is_at('{')) {
        read_braces();
        continue;
      }
      const std::string_view name = take_until(" \t\n/>={<");
      tag.is_raw = tag.is_raw || name == "is:raw" || name == "v-pre";
      if (is_at('=')) {
        ++at_;
        const std::string_view value = read_value(name);
        tag.lang = name == "lang" ? value : tag.lang;
        tag.type = name == "type" ? value : tag.type;
        tag.src = name == "src" ? value : tag.src;
      } else if (name.empty()) {
        ++at_;
      }
    }
    tag.closes_itself = source_[at_ - 1] == '/' || text::is_listed(tag.name, "input img br hr");
    at_ += is_at('>') ? 1 : 0;
    return tag;
  }

  void read_script(const Tag& tag) {
    const size_t tag_end = at_ - 1;
    const std::string_view body = tag.closes_itself ? "" : skip_to("</script");
    if (templates_ > 0 || (!tag.type.empty() && !text::contains_any(tag.type, "module|script"))) {
      return;
    }
    if (!tag.lang.empty() && !text::is_listed(tag.lang, "js jsx ts tsx javascript typescript")) {
      throw Error(text::format("its script is in `{}`, which no grammar covers", tag.lang));
    }
    if (tag.src.starts_with('.') &&
        text::contains("\"'", source_.substr(offset_of(tag.src) - 1, 1))) {
      overwrite(code_, tag.start, tag_end, ";import");
      keep(source_.substr(offset_of(tag.src) - 1, tag.src.size() + 2));
    }
    mark(tag_end, ';');
    if (!body.empty()) {
      keep(body);
      mark(at_, ';');
    }
  }

  void read_element() {
    const Tag tag = read_tag();
    const bool is_block = dialect_ == Dialect::vue && templates_ == 0;
    const auto is_in_name = [](char c) { return text::is_word(c) || c == '.'; };
    if (tag.name == "script") {
      read_script(tag);
    } else if (dialect_ == Dialect::vue && tag.name == "template" &&
               (tag.lang.empty() || tag.lang == "html")) {
      templates_ += tag.closes_itself ? 0 : 1;
    } else if (is_block || tag.is_raw || tag.name == "style") {
      if (!tag.closes_itself) {
        skip_to(text::format("</{}", tag.name));
      }
    } else if (text::is_upper(tag.name.front()) && std::ranges::all_of(tag.name, is_in_name)) {
      mark(tag.start, ';');
      keep(tag.name);
    }
  }

  std::string_view source_;
  Dialect dialect_;
  std::string code_;
  size_t at_ = 0;
  size_t unclosed_ = 0;
  size_t templates_ = 0; // How many of Vue's are open.
};

} // namespace

void keep_vue_code(std::string& source) { source = Component(source, Dialect::vue).code(); }

void keep_svelte_code(std::string& source) { source = Component(source, Dialect::svelte).code(); }

void keep_astro_code(std::string& source) { source = Component(source, Dialect::astro).code(); }

} // namespace wolf::syntax
