#include "modules/index/anatomy/used_names.hpp"

#include "modules/index/anatomy/own_words.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace wolf::anatomy {
namespace {

constexpr size_t longest_import_list = 2000;

// The part of the line that holds names, if the line starts an import; else empty.
std::string_view names_part(std::string_view line) {
  if (line.starts_with("from ")) {
    return line.substr(std::min(line.find(" import "), line.size()));
  }
  if (text::starts_with_any(line, "import |use ")) {
    return line.substr(0, line.find_first_of("\"'"));
  }
  return text::starts_with_any(line, "const |let |var ") && text::contains(line, "= require(")
             ? line.substr(0, line.find('='))
             : "";
}

void add_words(std::string_view part, std::vector<std::string_view>& words) {
  const auto is_in_name = [](char c) { return text::is_word(c) || c == '$' || (c & 0x80) != 0; };
  for (bool is_alias = false; !part.empty();) {
    const std::string_view word(part.begin(), std::ranges::find_if_not(part, is_in_name));
    part.remove_prefix(std::max<size_t>(word.size(), 1));
    // What a dot or a colon follows is a package or a module.
    if (!word.empty() && !std::exchange(is_alias, word == "as") &&
        !text::starts_with_any(part, ".|::|\\") &&
        !text::is_listed(word, "import from use as type static const let var")) {
      words.push_back(word);
    }
  }
}

} // namespace

bool imports_by_name(std::string_view path) {
  return text::is_listed(platform::extension_of(path),
                         "js jsx mjs cjs ts tsx mts cts vue svelte astro py rs java kt scala php");
}

std::string imported_names(std::string_view head) {
  std::vector<std::string_view> words;
  bool is_in_list = false;
  for (const std::string_view line : text::lines(head)) {
    const std::string_view part =
        is_in_list ? line.substr(0, line.find_first_of(")}#/")) : names_part(text::trim(line));
    add_words(part, words);
    is_in_list = is_in_list ? line.find_first_of(")}") == text::npos
                            : part.find_first_of("({") != text::npos &&
                                  part.find_first_of(")}") == text::npos;
  }
  std::ranges::sort(words);
  words.erase(std::unique(words.begin(), words.end()), words.end());
  std::string names;
  for (const std::string_view word : words) {
    if (names.size() + word.size() < longest_import_list) {
      names.append(word).append(" ");
    }
  }
  return names;
}

std::string shortlist(std::string_view list,
                      const std::function<int64_t(std::string_view)>& weight_of) {
  const size_t start = list.find(' ');
  if (start == text::npos) {
    return std::string(list);
  }
  std::vector<std::pair<int64_t, std::string_view>> names;
  for (const std::string_view name : text::split(list.substr(start), ',')) {
    names.emplace_back(weight_of(text::trim(name)), name);
  }
  std::ranges::stable_sort(names, std::greater(), [](const auto& each) { return each.first; });
  std::string line(list.substr(0, start));
  for (size_t index = 0; index < std::min(names.size(), names_in_a_description + 1); ++index) {
    line.append(index == 0 ? "" : ",");
    line.append(index < names_in_a_description ? names[index].second : " …");
  }
  return line;
}

} // namespace wolf::anatomy
