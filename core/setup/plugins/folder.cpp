#include "setup/plugins/folder.hpp"

#include "engine/project/locations.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf {
namespace {

// As deep as PROJECT/build/PRESET/NAME.
constexpr int search_depth = 3;
constexpr size_t file_limit = 10'000;
constexpr uint64_t byte_limit = 512U << 20U;

std::vector<platform::FolderEntry> visible_entries(const std::string& folder) {
  std::vector<platform::FolderEntry> entries = platform::list_folder(folder);
  std::erase_if(entries, [](const auto& entry) { return entry.name.starts_with('.'); });
  return entries;
}

bool holds_script(const std::string& folder) {
  try {
    return read_manifest(folder).is_script();
  } catch (const Error&) {
    return false; // If no plugin is found, the manifest is read again for its fault.
  }
}

bool is_built_plugin(const std::string& folder) {
  const auto is_library = [](const auto& entry) {
    return entry.name.ends_with(platform::library_suffix);
  };
  return platform::is_file(folder + "/plugin.toml") &&
         (std::ranges::any_of(platform::list_folder(folder), is_library) || holds_script(folder));
}

// Those that lie least deep.
std::vector<std::string> built_plugins_in(const std::string& top) {
  std::vector<std::string> level = {top};
  for (int depth = 0;; ++depth) {
    std::vector<std::string> found;
    std::ranges::copy_if(level, std::back_inserter(found), is_built_plugin);
    if (!found.empty() || depth == search_depth || level.size() > file_limit) {
      return found;
    }
    for (const std::string& folder : std::exchange(level, {})) {
      for (const platform::FolderEntry& entry : visible_entries(folder)) {
        if (entry.type == platform::FileType::folder) {
          level.push_back(platform::join_path(folder, entry.name));
        }
      }
    }
  }
}

void add_files(const std::string& top, const std::string& prefix, std::vector<std::string>& files,
               uint64_t& bytes) {
  for (const platform::FolderEntry& entry : visible_entries(top + "/" + prefix)) {
    const std::string relative = prefix + entry.name;
    if (entry.type == platform::FileType::folder) {
      add_files(top, relative + "/", files, bytes);
      continue;
    }
    const auto info = platform::file_info(top + "/" + relative);
    if (!info || info->type != platform::FileType::regular) {
      throw Error(text::format("{}/{} is not a file or a link to one; remove it", top, relative));
    }
    files.push_back(relative);
    bytes += info->size;
    if (files.size() > file_limit || bytes > byte_limit) {
      throw Error(text::format("{} holds more than a plugin may: {} or {} MB", top,
                               text::counted(file_limit, "file"), byte_limit >> 20U));
    }
  }
}

} // namespace

TemporaryFolder::TemporaryFolder(const std::string& parent, const std::string& prefix) {
  platform::make_folders(parent);
  path_ = platform::make_unique_folder(platform::join_path(parent, prefix + "-"));
}

TemporaryFolder::~TemporaryFolder() {
  try {
    platform::remove_tree(path_);
  } catch (const Error&) {
    // On Windows, a library that is loaded stays until it is no longer.
  }
}

Manifest find_built_plugin(const std::string& folder) {
  const std::string top = platform::real_path(folder);
  if (folder.empty() || !platform::is_folder(top)) {
    throw Error(text::format("'{}' is not a folder; name a plugin's folder or its build", folder));
  }
  std::vector<std::string> found =
      is_built_plugin(top) ? std::vector{top} : built_plugins_in(top + "/build");
  found = found.empty() ? built_plugins_in(top) : found;
  if (found.size() > 1) {
    throw Error(
        text::format("{} holds several plugins; name one of {}", folder, text::join(found, ", ")));
  }
  Manifest manifest = read_manifest(found.empty() ? top : found.front());
  if (!manifest.is_script() && !platform::is_file(manifest.library())) {
    throw Error(manifest.library() + " is missing; build the plugin first, under the name that "
                                     "plugin.toml gives");
  }
  return manifest;
}

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> files;
  uint64_t bytes = 0;
  add_files(folder, "", files, bytes);
  return files;
}

std::string_view origin_of(const Manifest& plugin) {
  const std::string_view parent = platform::parent_of(plugin.folder);
  if (parent == installed_path("lib/openwolf")) {
    return "bundled";
  }
  return parent == user_path("plugins") ? "user" : "path";
}

} // namespace wolf
