#include "formats/mentions.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::knowledge {
namespace {

constexpr std::string_view package_managers =
    "bun bunx conda npm npx pip pip3 pipenv pnpm pnpx poetry yarn";
constexpr std::string_view with_subcommands =
    "apt apt-get aws az brew bundle cargo composer deno docker docker-compose dotnet drizzle-kit "
    "firebase flutter gcloud gh git go gradle helm kubectl make mvn prisma rails supabase "
    "terraform uv vercel wrangler";
constexpr std::string_view other_programs =
    "awk bash cat cd chmod chown curl grep killall node pkill printenv pytest python python3 rm "
    "sed sh ssh sudo tsc wget";
constexpr std::string_view subcommands =
    "add apply build checkout ci clean commit deploy destroy install merge publish pull push "
    "rebase reset restore stash update upgrade check fmt lint test vet";
constexpr std::string_view file_types =
    "c cfg cjs conf cpp cs css csv dart db env go gradle h hpp html ini java js json jsx kt lock "
    "lockb md mdc mjs mod php plist prisma proto py rb rs rst scss sh snap sql sum svelte svg "
    "swift "
    "tf toml ts tsx txt vue xml yaml yml";

// Words that are English too, so only their place in the code tells.
constexpr std::pair<std::string_view, std::string_view> keywords[] = {
    {"any", R"((:|<|\bas) *any *($|[^\w\s]))"},
    {"var", R"((^|[;({])\s*var +[\w$\[{])"},
    {"enum", R"(\benum +\w+ *\{)"},
    {"goto", R"(\bgoto +\w)"},
    {"debugger", R"(^\s*debugger;?$)"},
    {"unsafe", R"(\bunsafe +(\{|fn\b|impl\b))"}};
constexpr std::string_view functions = "alert eval exec fetch panic print printf require unwrap";

bool has_placeholder(std::string_view mention) {
  const size_t open = mention.find('<');
  return text::contains_any(mention, "...|…|xxx|XXX|foo|Foo|{}|{{") ||
         (open != text::npos && open > 0 && mention[open - 1] == ' ');
}

bool is_program(std::string_view word) {
  return is_package_manager(word) || text::is_listed(word, with_subcommands) ||
         text::is_listed(word, other_programs);
}

bool is_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && (text::is_letter(word[1]) || word[1] == '-');
}

bool looks_like_code(std::string_view word) {
  const size_t dot = word.find('.');
  return word.ends_with("()") || word.starts_with("@ts-") || word.starts_with("--") ||
         (dot != text::npos && dot > 1 && dot + 2 < word.size()) ||
         text::is_listed(word, "var eval goto");
}

// "npm", or "git push --force".
std::string take_bare_command(Terms& terms) {
  const std::string& program = terms[0].key;
  const bool has_subcommand =
      terms.size() > 1 && text::is_listed(terms[1].key, subcommands) &&
      (is_package_manager(program) || text::is_listed(program, with_subcommands));
  std::string command = has_subcommand ? program + " " + terms[1].key : program;
  size_t count = has_subcommand ? 2 : 1;
  for (; count < terms.size() && is_option(terms[count].key); ++count) {
    command += " " + terms[count].text;
  }
  if (!is_program(program) || (count == 1 && !is_package_manager(program) && program != "sudo")) {
    return {};
  }
  terms = terms.subspan(count);
  return command;
}

std::vector<std::string> take_mention(Terms& terms) {
  if (terms.empty() || terms[0].kind == Term::Kind::mark) {
    return {};
  }
  if (std::string command = take_bare_command(terms); !command.empty()) {
    return {command};
  }
  const Term& term = terms[0];
  std::vector<std::string> found;
  if (const auto names = text::split(term.key, '/');
      std::ranges::all_of(names, is_package_manager)) {
    found.assign(names.begin(), names.end());
  } else if (term.kind == Term::Kind::code || looks_like_code(term.text) ||
             term.text.ends_with('/') || text::contains(term.text, "/*") ||
             starts_with(terms, "any type|any types")) {
    found = {term.text};
  }
  terms = terms.subspan(found.empty() ? 0 : 1);
  return found;
}

} // namespace

std::vector<std::string> take_mentions(Terms& terms) {
  std::vector<std::string> found = take_mention(terms);
  size_t listed = found.size();
  for (Terms rest = terms; listed > 0;) {
    const bool is_joined = take(rest, ", or|, nor|, and|or|nor|and|/");
    if (!is_joined && !take(rest, ",")) {
      break;
    }
    const std::vector<std::string> more = take_mention(rest);
    if (more.empty()) {
      break;
    }
    found.insert(found.end(), more.begin(), more.end());
    if (is_joined || rest.empty() || starts_with(rest, ";|)|, etc|, or|, and|or|syntax")) {
      listed = found.size();
      terms = rest;
    }
  }
  found.resize(listed);
  return found;
}

bool is_package_manager(std::string_view name) { return text::is_listed(name, package_managers); }

std::optional<Check> as_command(std::string_view mention, bool is_run) {
  const std::string_view program = mention.substr(0, mention.find(' '));
  const bool is_name =
      !program.empty() && text::is_lower(program[0]) &&
      std::ranges::all_of(program, [](char c) { return text::is_alnum(c) || c == '-'; });
  // The custom properties of CSS start with two dashes too.
  const bool is_flag =
      program == mention &&
      text::starts_with_any(program, "--no-|--force|--amend|--skip-|--legacy-|--danger");
  if (has_placeholder(mention) || mention.find_first_of("$<>(){}[]*&;\"'") != text::npos ||
      !(is_program(program) || is_flag || (is_run && (is_name || program.starts_with("./"))))) {
    return std::nullopt;
  }
  return Check{CheckKind::command, std::string(mention)};
}

std::optional<Check> as_code(std::string_view mention) {
  for (const auto& [keyword, expression] : keywords) {
    if (mention == keyword) {
      return Check{CheckKind::regex, std::string(expression)};
    }
  }
  std::string code(mention);
  // Whatever the arguments, unless it is a method, whose namesakes may take some.
  if (code.ends_with("(...)") ||
      (code.ends_with("()") && !code.starts_with('.') && !code.starts_with("new "))) {
    code.erase(code.rfind('(') + 1);
  } else if (text::is_listed(code, functions)) {
    code += '(';
  } else if (code == "==" || code == "!=") {
    return Check{CheckKind::literal, " " + code + " "};
  }
  const bool is_one_word =
      code.size() < 8 && std::ranges::all_of(code, text::is_letter) &&
      std::none_of(code.begin() + (code.empty() ? 0 : 1), code.end(), text::is_upper);
  const bool is_keyword =
      text::is_listed(code, "continue function interface namespace optional readonly undefined");
  const bool is_script = text::contains(code, ":") && !text::contains_any(code, "::| |(");
  // Longer code is an example of what is meant, and will not come again letter for letter.
  const bool is_example =
      (std::ranges::count(code, ' ') > 1 && !text::starts_with_any(code, "#|//|as |import * ")) ||
      code.find_first_of("\"[") != text::npos || (code.ends_with(')') && !code.ends_with("()"));
  // Documentation writes `Array.forEach` for what code calls on a value.
  const bool is_method_name =
      text::starts_with_any(code, "Array.|String.|Number.") || text::contains(code, ".prototype.");
  const bool is_library = text::is_listed(code, "axios jquery lodash");
  if (std::ranges::count_if(code, text::is_letter) < 3 || (is_one_word && !is_library) ||
      is_keyword || has_placeholder(code) || code.starts_with('-') || is_script || is_example ||
      is_method_name || code.ends_with('*') || code.ends_with('/') ||
      text::is_listed(platform::extension_of("a" + code), file_types) !=
          code.ends_with("process.env") ||
      is_program(code.substr(0, code.find(' ')))) {
    return std::nullopt;
  }
  return Check{CheckKind::literal, code.starts_with('<') && code.ends_with('>')
                                       ? code.substr(0, code.find_last_not_of(" />") + 1)
                                       : code};
}

std::optional<std::string> as_path(std::string_view mention) {
  mention.remove_prefix(mention.starts_with("./") ? 2 : 0);
  const bool is_plain = mention.find_first_of(" <>()$:@~=\"'") == text::npos &&
                        !mention.starts_with('/') && !text::contains(mention, "..");
  const bool names_files = text::contains(mention, "/") || mention.starts_with('.') ||
                           text::is_listed(platform::extension_of(mention), file_types) ||
                           text::is_listed(mention, "node_modules dist vendor Dockerfile Makefile");
  if (!is_plain || !names_files || has_placeholder(mention) ||
      std::ranges::none_of(mention, text::is_alnum)) {
    return std::nullopt;
  }
  // "`.snap` files"
  const bool is_ending = mention.starts_with('.') && mention != ".env" &&
                         text::is_listed(mention.substr(1), file_types);
  return (is_ending ? "*" : "") + std::string(mention);
}

} // namespace wolf::knowledge
