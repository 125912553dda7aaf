#include "modules/index/symbols/query.hpp"

#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

bool is_separator(char c) { return c == '_' || c == '-' || c == ' '; }

bool starts_hump(std::string_view name, size_t at) {
  return at > 0 && text::is_upper(name[at]) &&
         (!text::is_upper(name[at - 1]) || (at + 1 < name.size() && text::is_lower(name[at + 1])));
}

// People write a function as `name()` and a file as `./name`.
std::string bare(std::string_view words) {
  std::string name = text::one_line(words);
  if (name.size() > 2 && name.ends_with("()") && !name.ends_with("operator()")) {
    name.resize(name.size() - 2);
  }
  return name.size() > 2 && name.starts_with("./") ? name.substr(2) : name;
}

} // namespace

std::string key_of(std::string_view name) {
  std::string key = text::lower(name);
  std::erase_if(key, is_separator);
  return key;
}

std::string stem_of(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  return text::lower(name.substr(0, name.rfind('.')));
}

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  for (size_t at = 0; at < name.size(); ++at) {
    if (is_separator(name[at]) || starts_hump(name, at)) {
      words.emplace_back();
    }
    if (!is_separator(name[at])) {
      words.back() += text::lower(name[at]);
    }
  }
  std::erase(words, "");
  return words;
}

Query::Query(std::string_view words)
    : text_(text::lower(bare(words))), key_(key_of(text_)), words_(words_of(bare(words))) {
  std::ranges::stable_sort(words_, std::greater(), &std::string::size);
  const std::string dotted = text::replace_all(text::replace_all(text_, "::", "."), "#", ".");
  if (const size_t dot = dotted.rfind('.'); dot != std::string::npos && dot + 1 < dotted.size()) {
    container_ = dotted.substr(0, dot);
    member_ = dotted.substr(dot + 1);
  }
}

std::vector<std::string> Query::keys() const {
  return container_.empty() ? std::vector{key_} : std::vector{key_, key_of(member_)};
}

bool Query::may_match(std::string_view keys) const {
  if (words_.empty()) {
    return true;
  }
  for (size_t at = text::find(keys, words_.front()); at != std::string_view::npos;) {
    const size_t start = keys.rfind('\n', at) + 1;
    const size_t end = std::min(keys.find('\n', at), keys.size());
    const std::string_view key = keys.substr(start, end - start);
    if (std::ranges::all_of(words_, [&](const auto& word) { return text::contains(key, word); })) {
      return true;
    }
    at = text::find(keys, words_.front(), end);
  }
  return false;
}

Match Query::match(const Definition& definition) const {
  const std::string name = text::lower(definition.name);
  const bool is_member = !container_.empty() && name.starts_with(member_) &&
                         ("." + text::lower(definition.container)).ends_with("." + container_);
  if (name == text_ || (is_member && name == member_)) {
    return symbol_exact;
  }
  if (!key_.empty() && key_of(name) == key_) {
    return symbol_respelled;
  }
  if (!container_.empty() && name == member_ &&
      text::contains("." + text::lower(definition.container), "." + container_ + ".")) {
    return symbol_further_in;
  }
  if (name.starts_with(text_) || is_member) {
    return symbol_prefix;
  }
  if (text::contains(name, text_)) {
    return symbol_substring;
  }
  const auto is_in_name = [&](const std::string& word) {
    return std::ranges::count(words_of(definition.name), word) > 0;
  };
  return words_.size() > 1 && std::ranges::all_of(words_, is_in_name) ? symbol_words : Match{};
}

Match Query::match_file(std::string_view path, std::string_view description) const {
  const std::string whole = text::lower(path);
  const std::string_view name = platform::file_name_of(whole);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  return name == text_ || stem == text_                    ? file_exact
         : stem.starts_with(text_)                         ? stem_prefix
         : text::contains(name, text_)                     ? file_substring
         : text::contains(whole, text_)                    ? path_substring
         : text::contains(text::lower(description), text_) ? description_substring
                                                           : Match{};
}

} // namespace wolf::symbols
