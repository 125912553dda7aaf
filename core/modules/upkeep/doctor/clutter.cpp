// Large folders that are not ignored although, by their name or a file in them, a tool made them or
// they hold others' code. Size alone never counts, or src/ would be the first.
#include "formats/wolfignore.hpp"
#include "modules/upkeep/doctor/checks.hpp"
#include "util/ignore/rules.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::doctor {
namespace {

using platform::FolderEntry;
using platform::join_path;

constexpr int64_t many_files = 40;
constexpr uint64_t many_bytes = 50U << 20U;
constexpr std::string_view foreign_names =
    " .gradle .next .nuxt .terraform .tox .venv 3rdparty __generated__ __pycache__ __snapshots__ "
    "bower_components carthage coverage deriveddata dist generated htmlcov node_modules pods "
    "site-packages third-party third_party thirdparty vendor vendored venv ";

bool is_foreign(std::string_view name, const std::vector<FolderEntry>& entries) {
  return text::contains(foreign_names, " " + text::lower(name) + " ") ||
         std::ranges::any_of(entries, [](const FolderEntry& entry) {
           return entry.name == "pyvenv.cfg" || entry.name == "CMakeCache.txt" ||
                  entry.name == "CACHEDIR.TAG" || entry.name.ends_with(".dist-info");
         });
}

// A folder that cannot be read is not indexed either.
std::vector<FolderEntry> entries_of(const std::string& folder) {
  try {
    return platform::list_folder(folder);
  } catch (const Error&) {
    return {};
  }
}

struct Clutter {
  std::string folder;
  int64_t files = 0;
  uint64_t bytes = 0;
};

class Search {
public:
  explicit Search(const std::string& root)
      : root_(root), rules_(root, knowledge::with_wolfignore(root, ".git/\n.wolf/\n")) {}

  void walk(const std::string& folder, Clutter* inside) {
    const std::vector<FolderEntry> entries = entries_of(join_path(root_, folder));
    Clutter own{folder};
    if (inside == nullptr && !folder.empty() &&
        is_foreign(platform::file_name_of(folder), entries)) {
      inside = &own;
    }
    for (const auto& [name, type] : entries) {
      const std::string path = folder.empty() ? name : folder + "/" + name;
      const bool is_folder = type == platform::FileType::folder;
      if ((!is_folder && inside == nullptr) ||
          rules_.judge(path, is_folder) != ignore::Verdict::kept) {
        continue;
      }
      if (is_folder) {
        walk(path, inside);
      } else {
        ++inside->files;
        inside->bytes +=
            platform::link_info(join_path(root_, path)).value_or(platform::FileInfo{}).size;
      }
    }
    if (own.files >= many_files || own.bytes >= many_bytes) {
      found.push_back(std::move(own));
    }
  }

  std::vector<Clutter> found;

private:
  std::string root_;
  ignore::Rules rules_;
};

} // namespace

Result ignore_suggestions(const Host& host) {
  Search search(host.project_root());
  search.walk("", nullptr);
  std::ranges::stable_sort(search.found, std::greater(), &Clutter::files);
  Result result{Json::array()};
  for (const auto& [folder, files, bytes] : search.found) {
    result.data.push(
        Json::object({{"pattern", "/" + folder + "/"}, {"files", files}, {"bytes", bytes}}));
    result.text += text::format("/{}/  ({}, {})\n", folder, text::counted(files, "file"),
                                text::byte_size(bytes));
  }
  result.text += result.data.empty() ? "None." : "";
  return result;
}

} // namespace wolf::doctor
