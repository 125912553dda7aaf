#include "util/git/folders.hpp"

#include "util/git/command.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"

namespace wolf::git {
namespace {

using platform::join_path;

std::string line_in(const std::string& file) {
  const std::string start =
      platform::is_file(file) ? platform::read_file_start(file, 4096).value_or("") : "";
  return std::string(text::trim(std::string_view(start).substr(0, start.find('\n'))));
}

// The path that a one-line file holds after `label`; a relative one starts in that file's folder.
std::string path_in(const std::string& file, std::string_view label = "") {
  const std::string line = line_in(file);
  return line.size() > label.size() && line.starts_with(label)
             ? platform::real_path(
                   join_path(platform::parent_of(file), text::trim(line.substr(label.size()))))
             : "";
}

std::string commit_of(const std::string& common, const std::string& ref) {
  if (std::string loose = line_in(join_path(common, ref)); !loose.empty()) {
    return loose;
  }
  const std::string packed = platform::read_file(common + "/packed-refs").value_or("");
  const size_t end = text::find(packed, " " + ref + "\n");
  const size_t start = packed.rfind('\n', end) + 1;
  return end == std::string::npos ? "" : packed.substr(start, end - start);
}

// The refs are in binary tables then, and the file HEAD is only a placeholder.
Head head_in_reftable(const std::string& tree) {
  const auto ask = [&](std::vector<std::string> arguments) {
    return std::string(text::trim(output_in(tree, std::move(arguments)).value_or("")));
  };
  return {ask({"branch", "--show-current"}), ask({"rev-parse", "--quiet", "--verify", "HEAD"})};
}

} // namespace

Folders folders_of(const std::string& tree) {
  const std::string dot_git = join_path(tree, ".git");
  const std::string own = path_in(dot_git, "gitdir:");
  const std::string common = own.empty() ? dot_git : path_in(own + "/commondir");
  return {own.empty() ? dot_git : own, common.empty() ? own : common};
}

std::string main_tree_of(const std::string& tree) {
  const auto [own, common] = folders_of(tree);
  // An unpacked archive can hold any .git file, so the repository must name this tree in return.
  return own != common && path_in(own + "/gitdir") == tree + "/.git" &&
                 platform::file_name_of(common) == ".git"
             ? std::string(platform::parent_of(common))
             : "";
}

std::optional<std::string> tree_holding(std::string folder) {
  for (; !platform::link_info(folder + "/.git");
       folder = std::string(platform::parent_of(folder))) {
    if (folder.size() <= 1) {
      return std::nullopt;
    }
  }
  return folder;
}

std::optional<Head> head_of(std::string folder) {
  const std::optional<std::string> tree = tree_holding(std::move(folder));
  if (!tree) {
    return std::nullopt;
  }
  constexpr std::string_view pointer = "ref: refs/heads/";
  const auto [own, common] = folders_of(*tree);
  const std::string head = line_in(own + "/HEAD");
  if (!head.starts_with(pointer) || text::contains(head, "..")) {
    return Head{"", head};
  }
  const std::string branch = head.substr(pointer.size());
  return branch == ".invalid" ? head_in_reftable(*tree)
                              : Head{branch, commit_of(common, "refs/heads/" + branch)};
}

} // namespace wolf::git
