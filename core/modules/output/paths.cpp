// The output of find, `ls -R` and the like, by folder.
#include "modules/output/groups.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace wolf::output {
namespace {

constexpr size_t most_folders = 45;
constexpr size_t deepest_folder = 16;

// Columns, as of `ls -l`, du or tree, mean that the line holds more than a path.
bool is_bare_path(std::string_view line) {
  return !text::is_space(line[0]) && !text::contains(line, "\t") && !text::contains(line, "  ") &&
         std::ranges::count(line, ' ') <= 3 && !text::contains(line, "── ") &&
         !text::contains(line, "-- ") && !text::contains(line, ": ");
}

// The first `depth` folders of the path, with a final slash.
std::string_view folder_of(std::string_view path, size_t depth) {
  size_t end = 0;
  for (size_t slash = 0; depth > 0 && (slash = path.find('/', end)) != path.npos; --depth) {
    end = slash + 1;
  }
  return path.substr(0, end);
}

// What sets a core dump apart from sources, and one count of `grep -c` from the others.
std::string sort_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  return std::string(name.substr(std::min(name.rfind('.'), name.size()))) +
         (text::contains(name, " ") ? " " : "");
}

// A folder is opened, largest first, while the list of folders stays short enough to show.
class Folders {
public:
  explicit Folders(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      members_[""].push_back(path);
      ++sorts_[sort_of(path)];
    }
    while (const std::optional<std::string_view> folder = largest_untried()) {
      try_to_open(*folder);
    }
  }

  std::vector<Group> groups() const {
    std::vector<Group> result;
    for (const auto& [folder, paths] : members_) {
      Group& group = result.emplace_back(
          Group{folder.empty() ? "./" : std::string(folder), text::format("({})", paths.size())});
      for (const std::string_view path : paths) {
        group.items.push_back({clipped(path.substr(folder.size())), sorts_.at(sort_of(path))});
      }
    }
    return result;
  }

private:
  using Members = std::map<std::string_view, std::vector<std::string_view>>;

  std::optional<std::string_view> largest_untried() const {
    std::optional<std::string_view> largest;
    size_t size = 0;
    for (const auto& [folder, paths] : members_) {
      if (paths.size() > size && !tried_.contains(folder)) {
        largest = folder;
        size = paths.size();
      }
    }
    return largest;
  }

  void try_to_open(std::string_view folder) {
    tried_.insert(folder);
    const auto depth = static_cast<size_t>(std::ranges::count(folder, '/')) + 1;
    Members parts;
    for (const std::string_view path : members_[folder]) {
      parts[folder_of(path, depth)].push_back(path);
    }
    // One group says nothing, so the first folder that branches is opened however wide it is.
    if (depth <= deepest_folder &&
        (members_.size() == 1 || members_.size() - 1 + parts.size() <= most_folders)) {
      members_.erase(folder);
      members_.merge(parts);
    }
  }

  Members members_;
  std::map<std::string, size_t> sorts_;
  std::set<std::string_view> tried_;
};

} // namespace

std::optional<Grouped> group_paths(Lines lines) {
  Grouped grouped{.noun = "folder", .has_short_items = true};
  std::vector<std::string> paths;
  std::string folder; // From the last heading of `ls -R`.
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    if (line.empty()) {
      continue;
    }
    if (!is_bare_path(line)) {
      grouped.strays.push_back(line);
    } else if (line.ends_with(':') && (index == 0 || lines[index - 1].empty())) {
      folder = clipped(line.substr(0, line.size() - 1));
      folder += folder.ends_with('/') ? "" : "/";
    } else {
      paths.push_back(folder + std::string(line.substr(0, line.size() - line.ends_with('/'))));
    }
  }
  if (paths.empty() || grouped.strays.size() > lines.size() / 4) {
    return std::nullopt;
  }
  grouped.groups = Folders(paths).groups();
  return grouped;
}

} // namespace wolf::output
