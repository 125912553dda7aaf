#include "util/ignore/standing.hpp"

#include "util/git/index.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"

#include <optional>

namespace wolf::ignore {
namespace {

struct Place {
  std::string tree;
  std::string name;
};

std::optional<Place> place_of(const std::string& path) {
  const std::string real = platform::real_path(path);
  for (std::string tree(platform::parent_of(real)); tree.size() > 1;
       tree = std::string(platform::parent_of(tree))) {
    if (is_work_tree(tree)) {
      std::string name = real.substr(tree.size() + 1);
      return name.starts_with(".git/") ? std::nullopt : std::optional(Place{tree, std::move(name)});
    }
  }
  return std::nullopt;
}

} // namespace

Standing standing_of(const std::string& path) {
  const std::optional<Place> place = place_of(path);
  if (!place) {
    return Standing::outside_git;
  }
  if (git::tracks(place->tree, place->name)) {
    return Standing::tracked;
  }
  return Rules(place->tree).judge(place->name, platform::is_folder(path)) == Verdict::kept
             ? Standing::untracked
             : Standing::ignored;
}

bool is_tracked(const std::string& path) {
  const std::optional<Place> place = place_of(path);
  return place && git::tracks(place->tree, place->name);
}

} // namespace wolf::ignore
