#include "adapters/codex/script.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <span>

namespace wolf::codex {
namespace {

using Tokens = std::vector<std::string_view>;

constexpr std::string_view literal = "\"";

bool is_name_part(char c) { return text::is_word(c) || c == '$'; }

// Past the quote that ends the text, or past the `${` that interrupts a template.
size_t end_of_text(std::string_view script, size_t at, char quote) {
  for (; at < script.size(); at += script[at] == '\\' ? 2U : 1U) {
    if (script[at] == quote) {
      return at + 1;
    }
    if (quote == '`' && script.substr(at).starts_with("${")) {
      return at + 2;
    }
  }
  return script.size();
}

// Names and single marks, with each text as `literal` and without comments.
Tokens tokens_of(std::string_view script) {
  Tokens tokens;
  std::string resumes; // For each open brace, '`' if its end goes back into a template.
  for (size_t at = 0, end = 0; at < script.size(); at = end) {
    const std::string_view rest = script.substr(at);
    const char first = rest[0] == '}' && resumes.ends_with('`') ? '`' : rest[0];
    end = at + 1;
    if (rest[0] == '}' && !resumes.empty()) {
      resumes.pop_back();
    }
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      const std::string_view close = rest[1] == '/' ? "\n" : "*/";
      end = std::min(text::find(script, close, at + 2), script.size()) + close.size();
    } else if (first == '"' || first == '\'' || first == '`') {
      end = end_of_text(script, end, first);
      resumes += first == '`' && script[end - 1] == '{' ? "`" : "";
      tokens.push_back(literal);
    } else if (!text::is_space(first)) {
      while (is_name_part(first) && end < script.size() && is_name_part(script[end])) {
        ++end;
      }
      resumes += first == '{' ? "{" : "";
      tokens.push_back(script.substr(at, end - at));
    }
  }
  return tokens;
}

// Whether the arguments that start `tokens` name no variable.
bool has_fixed_arguments(std::span<const std::string_view> tokens) {
  for (size_t at = 0; at + 1 < tokens.size() && tokens[at] != ")"; ++at) {
    const char first = tokens[at][0];
    if (is_name_part(first) && !text::is_digit(first) && tokens[at + 1] != ":" &&
        !text::is_listed(tokens[at], "true false null")) {
      return false;
    }
  }
  return true;
}

bool works_on_results(const Tokens& tokens) {
  constexpr std::string_view passing = "all allSettled async await entries exec_command for "
                                       "forEach join map of return stringify text";
  bool has_result = false;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    const std::string_view next = at + 1 < tokens.size() ? tokens[at + 1] : "";
    const bool is_call = next == "(" && (is_name_part(token[0]) || token == "]");
    // A slash may start a regular expression, which is not read.
    if (token == "/" || (is_call && !text::is_listed(token, passing)) ||
        (token == "output" && (next == "." || next == "[" || next == "?")) ||
        (token == "exec_command" && has_result &&
         !has_fixed_arguments(std::span(tokens).subspan(at + 1)))) {
      return true;
    }
    has_result = has_result || token == "output" || token == "stringify";
  }
  return false;
}

} // namespace

Fate fate_in(std::string_view script) {
  constexpr size_t longest_script = 16'000;
  const Tokens tokens = script.size() <= longest_script ? tokens_of(script) : Tokens();
  const auto count = [&](std::string_view token) { return std::ranges::count(tokens, token); };
  if (count("text") == 0 || (count("exit_code") > 0 && count("output") == 0) ||
      works_on_results(tokens)) {
    return Fate::used;
  }
  // A comment that starts with @exec can lower the limit on what the script shows.
  const bool is_alone = count("exec_command") == 1 && count("text") == 1 &&
                        count("map") + count("for") + count("forEach") + count("?") == 0 &&
                        !text::contains(script, "@exec");
  return is_alone ? Fate::shown : Fate::shown_in_sum;
}

std::vector<std::string> tools_called_by(std::string_view script) {
  const Tokens tokens = tokens_of(script);
  std::vector<std::string> tools;
  for (size_t at = 0; at + 3 < tokens.size(); ++at) {
    if (tokens[at] == "tools" && tokens[at + 1] == "." && tokens[at + 3] == "(" &&
        (at == 0 || tokens[at - 1] != ".")) {
      tools.emplace_back(tokens[at + 2]);
    }
  }
  return tools;
}

} // namespace wolf::codex
