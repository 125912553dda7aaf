#include "modules/rules/cerebrum/covered_paths.hpp"

#include "modules/rules/cerebrum/reach.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

// Whether one of the globs spells out a way into `folder`, as a/b/*.js does into a and a/b/c.
bool leads_into(const Json& rule, const std::string& folder) {
  return std::ranges::any_of(rule["globs"].strings(), [&](std::string_view glob) {
    const size_t start = glob.starts_with("./") ? 2 : glob.starts_with('/') ? 1 : 0;
    const std::string_view fixed = glob.substr(0, glob.find_first_of("*?[!"));
    const std::string_view way = fixed.substr(0, fixed.rfind('/') + 1).substr(start);
    return !way.empty() && (way.starts_with(folder + "/") || (folder + "/").starts_with(way));
  });
}

std::string child_of(const std::string& folder, const std::string& name) {
  return folder.empty() ? name : folder + "/" + name;
}

} // namespace

bool covers_path(const Host& host, const Json& rule, std::string_view path) {
  const std::string rooted = "/" + std::string(path);
  const auto is_left_out = [&](const std::string& folder) {
    return text::contains(rooted, "/" + folder + "/") &&
           !text::contains(text::replace_all(rule["globs"].dump(), "\"", "/"), folder + "/");
  };
  return !path.empty() && !rule["globs"].empty() && holds_for_file(host, rule, path) &&
         !is_left_out(".wolf") && !is_left_out(".git");
}

// What cannot be committed, such as a log or a build's output, calls for no command.
bool Coverage::covers(const Json& rule, std::string_view path) const {
  return covers_path(host_, rule, path) &&
         !(rule.has("runs") &&
           ignore::standing_of(platform::join_path(root_, path)) == ignore::Standing::ignored);
}

std::optional<std::string> Coverage::among(const Json& rule, const std::vector<File>& files) const {
  for (const File& file : files) {
    for (const std::string_view path : {file.previous_path, file.path}) {
      if (covers(rule, path)) {
        return std::string(path);
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> Coverage::among(const Json& rule, const std::vector<Target>& targets) {
  for (const Target& target : targets) {
    try {
      if (auto path =
              platform::monotonic_ns() < deadline_ns_ ? of_target(rule, target) : std::nullopt) {
        return path;
      }
    } catch (const Error&) {
      // A folder that cannot be listed must not cost the other paths their check.
    }
  }
  return std::nullopt;
}

std::optional<std::string> Coverage::of_target(const Json& rule, const Target& target) {
  // The last part may be a link, whose removal leaves its target alone.
  const std::string normal = platform::normal_path(target.path);
  const std::string real = platform::join_path(platform::real_path(platform::parent_of(normal)),
                                               platform::file_name_of(normal));
  const bool is_tree = !target.tree.empty() && platform::is_real_folder(target.tree);
  const std::optional<std::string> path = platform::relative_to(root_, real);
  if (!path) {
    const auto way = is_tree ? platform::relative_to(real, root_) : std::nullopt;
    return way ? in_tree(rule, "", platform::join_path(target.tree, *way), target.name) : way;
  }
  if (is_tree) {
    return in_tree(rule, *path, target.tree, target.name);
  }
  // After the command has run, only the rule can tell what a removed folder held.
  const bool was_tree =
      !target.tree.empty() && !platform::link_info(target.tree) && covers(rule, *path + "/*");
  return was_tree || covers(rule, *path) ? path : std::nullopt;
}

// A folder that git ignores, such as node_modules, is full of other people's lock files. It is
// entered only for a glob that leads there.
std::optional<std::string> Coverage::in_tree(const Json& rule, const std::string& path,
                                             const std::string& tree, std::string_view name) {
  if (name.empty() && covers(rule, child_of(path, "*")) && !path.empty()) {
    return path;
  }
  for (const platform::FolderEntry& entry : platform::list_folder(tree)) {
    std::string child = child_of(path, entry.name);
    const bool is_named = name.empty() || name_matches(name, entry.name);
    if (platform::monotonic_ns() > deadline_ns_) {
      break;
    }
    if (entry.type != platform::FileType::folder) {
      if (is_named && covers(rule, child)) {
        return child;
      }
      continue;
    }
    if (!ignored_) {
      ignored_.emplace(root_, ".git\nnode_modules\n");
    }
    if (ignored_->judge(child, true) == ignore::Verdict::kept || leads_into(rule, child)) {
      if (auto found = in_tree(rule, child, tree + "/" + entry.name, is_named ? "" : name)) {
        return found;
      }
    }
  }
  return std::nullopt;
}

} // namespace wolf::cerebrum
