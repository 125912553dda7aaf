#include "modules/index/anatomy/summaries.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>
#include <deque>

namespace wolf::anatomy {
namespace {

constexpr std::string_view summary_start = "> Summarised: ";

struct Folder {
  Summary own;
  Summary whole{.is_deep = true};
  std::vector<std::string_view> subfolders;
};
using Tree = std::map<std::string_view, Folder>;

// The folder that holds a file or a folder.
std::string_view folder_above(std::string_view path) {
  path.remove_suffix(path.ends_with('/') ? 1 : 0);
  return path.substr(0, path.rfind('/') + 1);
}

void add(Summary& sum, int64_t files, int64_t tokens) {
  sum.files += files;
  sum.tokens += tokens;
}

Tree tree_of(const Changes& files) {
  Tree tree;
  for (const auto& [path, row] : files) {
    if (row && row->is_listed()) {
      add(tree[folder_above(path)].own, 1, row->tokens);
    }
  }
  // Backwards, every folder comes after those in it, even one that is only added on the way.
  for (auto at = tree.end(); at != tree.begin();) {
    auto& [name, folder] = *--at;
    add(folder.whole, folder.own.files, folder.own.tokens);
    std::ranges::reverse(folder.subfolders);
    if (!name.empty()) {
      Folder& parent = tree[folder_above(name)];
      add(parent.whole, folder.whole.files, folder.whole.tokens);
      parent.subfolders.push_back(name);
    }
  }
  return tree;
}

int64_t number_after(std::string_view line, std::string_view mark) {
  const size_t at = std::min(text::find(line, mark), line.size() - mark.size()) + mark.size();
  uint64_t number = 0;
  std::from_chars(line.data() + at, line.data() + line.size(), number);
  return static_cast<int64_t>(std::min<uint64_t>(number, 1ULL << 40U)); // Sums must not overflow.
}

} // namespace

Summaries summarise(const Changes& files, int64_t most_lines) {
  Summaries summaries;
  Tree tree = tree_of(files);
  int64_t room = most_lines - 1;
  const auto replace_line_by = [&](int64_t lines) {
    const bool fits = lines - 1 <= room;
    room -= fits ? lines - 1 : 0;
    return fits;
  };
  for (std::deque<std::string_view> queue = {""}; !queue.empty(); queue.pop_front()) {
    const Folder& folder = tree[queue.front()];
    if (!replace_line_by(std::ssize(folder.subfolders) + (folder.own.files > 0 ? 1 : 0))) {
      summaries.emplace(queue.front(), folder.whole);
      continue;
    }
    if (folder.own.files > 0 && !replace_line_by(folder.own.files)) {
      summaries.emplace(queue.front(), folder.own);
    }
    queue.insert(queue.end(), folder.subfolders.begin(), folder.subfolders.end());
  }
  return summaries;
}

bool is_summarised(const Summaries& summaries, std::string_view path) {
  for (bool is_own = true; !path.empty() && !summaries.empty(); is_own = false) {
    path = folder_above(path);
    const auto found = summaries.find(path);
    if (found != summaries.end() && (is_own || found->second.is_deep)) {
      return true;
    }
  }
  return false;
}

int64_t files_in(const Summaries& summaries) {
  int64_t files = 0;
  for (const auto& [folder, summary] : summaries) {
    files += summary.files;
  }
  return files;
}

std::string format_summary(const Summary& summary) {
  return text::format("{}{} files here{} (~{} tok)", summary_start, summary.files,
                      summary.is_deep ? " and below" : "", summary.tokens);
}

std::optional<Summary> parse_summary(std::string_view line) {
  if (!line.starts_with(summary_start)) {
    return std::nullopt;
  }
  const Summary summary{number_after(line, summary_start), number_after(line, "(~"),
                        text::contains(line, " and below")};
  return format_summary(summary) == text::trim_end(line) ? std::optional(summary) : std::nullopt;
}

} // namespace wolf::anatomy
