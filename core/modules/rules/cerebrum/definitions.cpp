#include "modules/rules/cerebrum/definitions.hpp"

#include "util/platform/paths.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <set>

namespace wolf::cerebrum {
namespace {

constexpr std::string_view source_extensions =
    "js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi pyx rs go c h cc cpp cxx hpp hh m mm cs "
    "java kt kts scala swift rb php sh bash lua dart ex exs zig";
constexpr std::string_view defining_words =
    "def defp class function fn func fun interface struct enum trait type module record object";
constexpr std::string_view modifiers =
    "export default async public private protected internal static abstract final override pub "
    "crate unsafe declare sealed data open suspend local typedef readonly";
constexpr std::string_view statement_words =
    "if else elif for while switch match catch return await new throw raise yield with assert go "
    "defer case when do try not import from use using";
constexpr size_t longest_definition = 400;

bool is_comment_line(std::string_view line) {
  return text::starts_with_any(text::trim_start(line), "//|# |/*|* |-- ");
}

// Takes the next word off `rest`, with the spaces before it. Empty if something else comes first.
std::string_view take_word(std::string_view& rest) {
  rest = text::trim_start(rest);
  const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, text::is_word));
  rest.remove_prefix(word.size());
  return word;
}

// "int Cart::total(int tax) {" or "total(tax) {", but no call that is given a block or a closure.
std::string_view function_in(std::string_view line, bool is_outermost) {
  const size_t open = line.find('(');
  const std::string_view head = line.substr(0, open);
  if (open == text::npos || head.find_first_of("=.\"'@}") != text::npos ||
      text::contains_any(line, "=>|function|func(")) {
    return "";
  }
  const std::string_view name(std::find_if_not(head.rbegin(), head.rend(), text::is_word).base(),
                              head.end());
  const bool has_type = name.size() < head.size();
  const bool has_body = text::contains(line.substr(std::min(line.rfind(')'), line.size())), "{");
  return has_body || (has_type && is_outermost) ? name : "";
}

std::string_view name_defined_by(std::string_view line) {
  const bool is_outermost = !line.empty() && !text::is_space(line.front());
  std::string_view rest = line;
  std::string_view word = take_word(rest);
  while (text::is_listed(word, modifiers) && text::starts_with_any(rest, " |(crate)")) {
    rest.remove_prefix(rest.starts_with(' ') ? 0 : rest.find(')') + 1);
    word = take_word(rest);
  }
  if (word.empty() || text::is_listed(word, statement_words)) {
    return "";
  }
  if (text::is_listed(word, defining_words) && text::starts_with_any(rest, " |*")) {
    // A generator's star, Go's receiver, or Ruby's "self.".
    const size_t skipped = rest.starts_with('*')                      ? 1
                           : word == "func" && rest.starts_with(" (") ? rest.find(')') + 1
                           : rest.starts_with(" self.")               ? rest.find('.') + 1
                                                                      : 0;
    rest.remove_prefix(skipped);
    const std::string_view name = take_word(rest);
    return rest.starts_with(',') ? "" : name; // "type Ref," is a line of an import.
  }
  const bool is_variable = text::is_listed(word, "const let var val");
  const std::string_view name = is_variable ? take_word(rest) : word;
  if (is_outermost &&
      (text::starts_with_any(rest, " = |=") || (is_variable && rest.starts_with(':')))) {
    return text::contains_any(rest, "require(|import(") ? "" : name;
  }
  return function_in(text::trim(line), is_outermost);
}

// "parse" and "config" for parseConfig and parse_config.
std::set<std::string> words_in_name(std::string_view name) {
  std::string spaced;
  for (size_t at = 0; at < name.size(); ++at) {
    spaced += at > 0 && text::is_upper(name[at]) && text::is_lower(name[at - 1]) ? "_" : "";
    spaced += text::lower(name[at]);
  }
  std::set<std::string> words;
  for (const std::string_view word : text::split(spaced, '_')) {
    words.emplace(word);
  }
  std::erase_if(words, [](const std::string& word) {
    return word.empty() || text::is_listed(word, "get set");
  });
  return words;
}

// From 0 to 2: one for the same shape, and the rest for the share of words in common.
double likeness(const Definition& old, const Definition& fresh) {
  std::set<std::string> words = words_in_name(old.name);
  std::set<std::string> shared = words_in_name(fresh.name);
  words.merge(shared);
  return (old.shape == fresh.shape ? 1 : 0) +
         static_cast<double>(shared.size()) /
             static_cast<double>(std::max<size_t>(words.size(), 1));
}

} // namespace

bool is_source_file(std::string_view path) {
  const std::string extension = platform::extension_of(path);
  return !extension.empty() && text::is_listed(extension, source_extensions);
}

Definitions definitions_of(std::string_view code) {
  Definitions found;
  for (const std::string_view line : text::lines(text::without_bom(code))) {
    if (const std::string_view name = line.size() > longest_definition ? "" : name_defined_by(line);
        !name.empty()) {
      const std::string shape = text::one_line(text::replace_all(line, name, ""));
      found.push_back({std::string(name), text::content_hash(shape).substr(0, 6)});
    }
  }
  return found;
}

bool defines(const Definitions& definitions, std::string_view name) {
  return std::ranges::find(definitions, name, &Definition::name) != definitions.end();
}

bool uses_name(std::string_view code, std::string_view name) {
  for (size_t at = text::find(code, name); at != text::npos; at = text::find(code, name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || !text::is_word(code[at - 1])) &&
        (end == code.size() || !text::is_word(code[end]))) {
      const size_t start = code.rfind('\n', at) + 1;
      if (!is_comment_line(code.substr(start, at - start))) {
        return true;
      }
    }
  }
  return false;
}

std::string new_name_of(std::string_view name, const Definitions& before,
                        const Definitions& after) {
  constexpr double least_likeness = 0.5;
  const auto old = std::ranges::find(before, name, &Definition::name);
  if (old == before.end()) {
    return "";
  }
  // Among many new definitions, some have the same shape by chance.
  const bool are_many = std::ranges::count_if(after, [&](const Definition& each) {
                          return !defines(before, each.name);
                        }) > 3;
  std::string best;
  double highest = 0;
  for (const Definition& fresh : after) {
    const double score = defines(before, fresh.name) ? 0 : likeness(*old, fresh);
    // It may well be the new name of another that went at the same time.
    const auto is_closer = [&](const Definition& other) {
      return other.name != name && likeness(other, fresh) >= score && !defines(after, other.name);
    };
    if (score >= std::max(least_likeness, highest) && fresh.name != best &&
        !(are_many && score <= 1) && std::ranges::none_of(before, is_closer)) {
      best = score > highest ? fresh.name : "";
      highest = score;
    }
  }
  return best;
}

} // namespace wolf::cerebrum
