#include "util/git/diff.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::git {
namespace {

// Git writes an odd name as a C string, and ends one that has a space with a tab.
std::string unquoted(std::string_view name) {
  name.remove_suffix(name.ends_with('\t') ? 1 : 0);
  if (name.size() < 2 || !name.starts_with('"')) {
    return std::string(name);
  }
  constexpr std::string_view letters = "abtnvfr"; // From \a, which is 7, on.
  std::string path;
  for (size_t at = 1; at + 1 < name.size(); ++at) {
    if (name[at] != '\\') {
      path += name[at];
    } else if (text::is_digit(name[++at])) {
      const std::string_view digits = name.substr(at, 3);
      unsigned code = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), code, 8);
      path += static_cast<char>(code);
      at += 2;
    } else {
      const size_t letter = letters.find(name[at]);
      path += letter == letters.npos ? name[at] : static_cast<char>('\a' + letter);
    }
  }
  return path;
}

} // namespace

std::vector<DiffFile> files_in_diff(std::string_view diff) {
  std::vector<DiffFile> files(1);
  for (const std::string_view line : text::lines(diff)) {
    DiffFile& file = files.back();
    if (line.starts_with("diff ")) {
      files.emplace_back();
    } else if (line.starts_with("@@ ")) {
      const std::string_view start = line.substr(line.find('+') + 1);
      std::from_chars(start.data(), start.data() + start.size(), file.hunks.emplace_back().line);
    } else if (file.hunks.empty() && line.starts_with("+++ ")) {
      const std::string name = unquoted(line.substr(4));
      file.path = name.starts_with("b/") ? name.substr(2) : "";
    } else if (!file.hunks.empty() && (line.starts_with('+') || line.starts_with('-'))) {
      Hunk& hunk = file.hunks.back();
      (line[0] == '+' ? hunk.added : hunk.removed).append(text::without_bom(line.substr(1))) +=
          '\n';
    }
  }
  std::erase_if(files, [](const DiffFile& file) { return file.path.empty(); });
  return files;
}

} // namespace wolf::git
