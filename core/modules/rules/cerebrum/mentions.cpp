#include "modules/rules/cerebrum/mentions.hpp"

#include "modules/rules/cerebrum/scope.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr size_t longest_path = 1024;

bool is_path_character(char c) {
  return text::is_word(c) || std::string_view("./\\-@+").find(c) != std::string_view::npos;
}

bool is_wide_path_character(char c) {
  return is_path_character(c) || static_cast<unsigned char>(c) >= 0x80;
}

bool looks_like_file(std::string_view path) {
  const std::string_view name = platform::file_name_of(path);
  const size_t dot = name.rfind('.');
  const bool has_extension =
      dot != name.npos && dot + 1 < name.size() && text::is_letter(name[dot + 1]);
  const bool is_build_file = name.size() > 4 && text::is_upper(name[0]) && name.ends_with("file");
  return !name.empty() && (has_extension || is_build_file || name.size() < path.size());
}

std::string cleaned(std::string_view word) {
  word = text::trim(word);
  if (word.size() > 2 && word[1] == ':' && (word[2] == '/' || word[2] == '\\')) {
    word.remove_prefix(2); // A drive letter.
  }
  word = word.substr(0, word.find(':'));
  return text::replace_all(word.substr(0, word.find_last_not_of('.') + 1), "\\", "/");
}

void add(std::string_view word, std::vector<std::string>& paths) {
  // What starts with "//" is the rest of a URL.
  if (word.size() <= longest_path && !word.starts_with("//")) {
    if (std::string path = cleaned(word); looks_like_file(path)) {
      paths.push_back(std::move(path));
    }
  }
}

void add_words(std::string_view prose, bool (*belongs)(char), std::vector<std::string>& paths) {
  for (auto at = prose.begin(); at != prose.end();) {
    const auto begin = std::find_if(at, prose.end(), belongs);
    at = std::find_if_not(begin, prose.end(), belongs);
    add({begin, at}, paths);
  }
}

std::vector<std::string> distinct(std::vector<std::string> paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  return paths;
}

bool ends_with_parts(std::string_view path, std::string_view end) {
  return path.size() > end.size() && path.ends_with(end) &&
         path[path.size() - end.size() - 1] == '/';
}

// An absolute path may come from a teammate's checkout, whose root we can only infer.
bool names_absolutely(const std::string& root, const std::string& mention, std::string_view path) {
  if (const auto inside = platform::relative_to(root, mention)) {
    return *inside == path;
  }
  if (!ends_with_parts(mention, path)) {
    return false;
  }
  if (platform::is_file(mention)) {
    return platform::real_path(mention) == platform::join_path(root, path);
  }
  const std::string other_root = mention.substr(0, mention.size() - path.size() - 1);
  if (other_root.empty() || platform::file_name_of(other_root) == platform::file_name_of(root)) {
    return true;
  }
  const std::string nearer = platform::join_path(root, platform::file_name_of(other_root));
  return count_parts(path) > 1 && !platform::is_folder(nearer);
}

} // namespace

std::vector<std::string> mentioned_paths(std::string_view prose) {
  std::vector<std::string> paths;
  // Chinese prose runs straight into a path, and a path may itself be Chinese.
  add_words(prose, is_path_character, paths);
  add_words(prose, is_wide_path_character, paths);
  for (const knowledge::CodeSpan& span : knowledge::code_spans(prose)) {
    add(span.content, paths);
  }
  return distinct(std::move(paths));
}

std::vector<std::string> paths_in_field(std::string_view field) {
  const std::string whole = cleaned(field);
  if (platform::is_absolute(whole) && whole.find(',') == whole.npos) {
    return {whole};
  }
  std::vector<std::string> paths = {whole};
  add_words(field, is_wide_path_character, paths);
  std::erase(paths, "");
  return distinct(std::move(paths));
}

size_t count_parts(std::string_view path) {
  return static_cast<size_t>(std::ranges::count(path, '/')) + 1;
}

Naming naming(const std::string& root, std::string_view mention, std::string_view path) {
  const std::string normal = platform::normal_path(mention);
  if (normal == path || (platform::is_absolute(normal) && names_absolutely(root, normal, path))) {
    return Naming::yes;
  }
  const bool is_suffix = !mention.starts_with("./") && ends_with_parts(path, normal);
  return is_suffix && !platform::is_file(platform::join_path(root, normal)) ? Naming::if_unique
                                                                            : Naming::no;
}

size_t shared_parts(const std::string& root, std::string_view path) {
  constexpr size_t most_entries = 20'000;
  const auto namesakes = files_of(root, platform::file_name_of(path), most_entries);
  if (!namesakes) {
    return count_parts(path);
  }
  const std::vector<std::string_view> parts = text::split(path, '/');
  size_t shared = 0;
  for (const std::string& other : *namesakes) {
    const std::vector<std::string_view> others = text::split(other, '/');
    const auto ends = std::mismatch(parts.rbegin(), parts.rend(), others.rbegin(), others.rend());
    shared = other == path ? shared : std::max<size_t>(shared, ends.first - parts.rbegin());
  }
  return shared;
}

} // namespace wolf::cerebrum
