#include "modules/index/syntax/repairs.hpp"

#include "modules/index/syntax/literals.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::syntax {
namespace {

constexpr size_t argument_limit = 300;

// Of the parentheses at the start of `text`; 0 without them, or if they are very long.
size_t arguments_length(std::string_view text) {
  const size_t end = text.starts_with('(') ? parentheses_end(text.substr(0, argument_limit), 0) : 0;
  return end == std::string_view::npos ? 0 : end;
}

bool annotates_class(std::string_view before, std::string_view after) {
  const std::string_view name = first_word(after);
  const std::string_view rest = text::trim_start(after.substr(name.size()));
  return (before.ends_with("class") || before.ends_with("struct")) && !name.empty() &&
         name != "final" &&
         (rest.starts_with('{') || rest.starts_with(':') || first_word(rest) == "final");
}

bool annotates_function(std::string_view before, std::string_view after) {
  // In `struct alignas(8) RGB {` the word is the name.
  const std::string_view near = before.substr(before.size() - std::min<size_t>(before.size(), 48));
  const bool is_name = text::contains(near, "struct alignas(") ||
                       text::contains(near, "class alignas(") || text::contains(near, "struct __");
  return !is_name && after.starts_with('{') &&
         (before.ends_with(')') || before.ends_with(") const") || before.ends_with(" override"));
}

bool annotates_namespace(std::string_view before, std::string_view after) {
  while (!before.empty() && text::is_word(before.back())) {
    before.remove_suffix(1);
  }
  return after.starts_with('{') && before.ends_with("namespace ");
}

// As after `#define` and `#ifdef`, where a macro is only named.
bool is_mentioned(std::string_view before) {
  return before.ends_with("define") || before.ends_with("def") || before.ends_with("defined") ||
         before.ends_with("if");
}

// With no semicolon after it, it would become a part of the next declaration.
bool stands_alone(std::string_view word) {
  return word == "Q_OBJECT" || word == "Q_GADGET" || word == "Q_PROPERTY" ||
         ((text::contains(word, "BEGIN") || text::contains(word, "END")) &&
          (text::contains(word, "NAMESPACE") || text::contains(word, "DECLS")));
}

// The keyword to read for a macro such as LIB_CONSTEXPR, which may begin a definition's range.
std::string_view specifier_for(std::string_view word) {
  return word.ends_with("_CONSTEXPR")                                ? "constexpr"
         : word.ends_with("_INLINE") || word.ends_with("_NODISCARD") ? "inline"
                                                                     : "";
}

// Qt's `public slots:` and `signals:`.
void blank_qt_labels(std::string& source) {
  for (const std::string_view line : text::lines(source)) {
    const std::string_view label = text::trim(line);
    if (label == "signals:" || label == "Q_SIGNALS:" ||
        (label.starts_with('p') && (label.ends_with(" slots:") || label.ends_with(" Q_SLOTS:")))) {
      const auto start = static_cast<size_t>(label.data() - source.data());
      blank(source, start, start + label.size());
    }
  }
}

} // namespace

void blank_annotation_macros(std::string& source) {
  const std::string original = source;
  const std::string_view code = original;
  for (size_t at = 0; at < code.size(); ++at) {
    if (!(text::is_upper(code[at]) || code[at] == '_') ||
        (at > 0 && !text::is_space(code[at - 1]))) {
      continue;
    }
    const std::string_view word = first_word(code.substr(at));
    if (word.size() < 3 || std::ranges::any_of(word, text::is_lower)) {
      continue;
    }
    const size_t end = at + word.size() + arguments_length(code.substr(at + word.size()));
    const std::string_view before = text::trim_end(code.substr(0, at));
    const std::string_view after = text::trim_start(code.substr(end));
    // At the start of a line it is more likely a macro that defines something, as TEST does.
    const bool annotates = at > 0 && code[at - 1] == ' ' &&
                           (annotates_class(before, after) || annotates_function(before, after) ||
                            annotates_namespace(before, after));
    if (is_mentioned(before) || after.starts_with('(')) {
      continue;
    }
    const bool is_noexcept =
        text::contains(word, "_NOEXCEPT") && (before.ends_with(')') || before.ends_with("const"));
    if (annotates || is_noexcept || stands_alone(word)) {
      blank(source, at, end);
    } else if (!specifier_for(word).empty() && end == at + word.size() &&
               !first_word(after).empty()) {
      overwrite(source, at, end, specifier_for(word));
    }
  }
  blank_qt_labels(source);
}

} // namespace wolf::syntax
