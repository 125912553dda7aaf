#include "modules/rules/cerebrum/inline_programs.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

namespace wolf::cerebrum {
namespace {

constexpr size_t longest_program = 64U << 10U;
constexpr std::string_view changers =
    "writeFile writeFileSync appendFile appendFileSync unlinkSync rmSync";

struct Token {
  std::string_view text; // A word, a mark, a line end, or what lies between quotes.
  bool is_literal = false;

  bool is(std::string_view list) const { return !is_literal && text::is_listed(text, list); }
};

// Code inside a string or a comment is only text.
std::vector<Token> tokens_of(std::string_view code, std::string_view comment) {
  std::vector<Token> tokens;
  while (!code.empty()) {
    size_t size = 1;
    if (code.starts_with(comment)) {
      size = code.find('\n');
    } else if (text::contains("'\"`", code.substr(0, 1))) {
      const std::string_view quote =
          code.substr(0, code.starts_with(std::string(3, code[0])) ? 3 : 1);
      size_t end = quote.size();
      while (end < code.size() && !code.substr(end).starts_with(quote)) {
        end += code[end] == '\\' ? 2U : 1U;
      }
      tokens.push_back({code.substr(quote.size(), end - quote.size()), true});
      size = end + quote.size();
    } else if (!text::contains(" \t\r", code.substr(0, 1))) {
      while (text::is_word(code[0]) && size < code.size() && text::is_word(code[size])) {
        ++size;
      }
      tokens.push_back({code[0] == '\n' ? ";" : code.substr(0, size)});
    }
    code.remove_prefix(std::min(size, code.size()));
  }
  return tokens;
}

std::vector<std::string> changed_in(std::vector<Token> tokens) {
  constexpr size_t margin = 9; // So that no look ahead or behind leaves the list.
  tokens.insert(tokens.begin(), margin, Token{";"});
  tokens.insert(tokens.end(), margin, Token{";"});
  std::map<std::string_view, std::string_view> variables;
  const auto value_at = [&](size_t at) {
    return tokens[at].is_literal ? tokens[at].text : variables[tokens[at].text];
  };
  std::vector<std::string> paths;
  for (size_t at = margin; at + margin < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool is_call = tokens[at + 1].is("(") && tokens[at + 3].is(", )");
    const Token& mode = tokens[at + 4];
    std::string_view path;
    if (!token.is_literal && (tokens[at + 1].is("= + /") || tokens[at - 1].is("for def"))) {
      const size_t start = at + (tokens[at + 2].is("pathlib") ? 4 : 2);
      const bool is_wrapped = tokens[start].is("Path");
      const size_t value = start + (is_wrapped ? 2 : 0);
      const bool is_plain = tokens[at + 1].is("=") && tokens[value].is_literal &&
                            tokens[value + (is_wrapped ? 2 : 1)].is(";");
      variables[token.text] = is_plain ? tokens[value].text : "";
    } else if (is_call && token.is("open") && !tokens[at - 1].is(".")) {
      path = mode.is_literal && text::is_listed(mode.text, "w wb a ab") ? value_at(at + 2) : "";
    } else if (is_call &&
               (token.is(changers) || (token.is("remove unlink") && tokens[at - 2].is("os")))) {
      path = value_at(at + 2);
    } else if (token.is("write_text write_bytes unlink") && !tokens[at - 3].is(".")) {
      const bool is_wrapped = tokens[at - 5].is("Path") && tokens[at - 2].is(")");
      path = value_at(at - (is_wrapped ? 3 : 2));
    }
    if (!path.empty()) {
      paths.emplace_back(path);
    }
  }
  return paths;
}

} // namespace

std::vector<std::string> changed_by_inline_program(const shell::Command& command) {
  const std::span<const std::string> words = shell::program_words(command);
  const std::string_view program = words.empty() ? "" : shell::program_name(words[0]);
  if (!program.starts_with("python") && program != "node") {
    return {};
  }
  std::string_view code;
  if (words.size() > 2 && text::is_listed(words[1], "-c -e")) {
    code = words[2];
  } else if (command.input && (words.size() == 1 || words[1] == "-")) {
    code = *command.input;
  }
  if (code.size() > longest_program || text::contains(code, "chdir")) {
    return {};
  }
  return changed_in(tokens_of(code, program == "node" ? "//" : "#"));
}

} // namespace wolf::cerebrum
