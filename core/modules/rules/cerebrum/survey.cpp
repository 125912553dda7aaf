#include "modules/rules/cerebrum/survey.hpp"

#include "modules/rules/cerebrum/departures.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "util/git/folders.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace wolf::cerebrum {
namespace {

using platform::file_name_of;
using platform::join_path;

constexpr uint64_t largest_source = 1U << 20U;
constexpr int64_t listed_per_ms = 40;

// Unlike file_stamp, a renaming keeps it. Empty if there is no such file.
std::string identity_of(const std::string& root, std::string_view path) {
  try {
    const auto info = platform::file_info(join_path(root, path));
    return !info ? ""
           : info->type == platform::FileType::folder
               ? "folder"
               : text::format("{} {} {}", info->inode, info->size, info->modified_ns);
  } catch (const Error&) {
    return "unreadable";
  }
}

std::string code_of(const std::string& root, std::string_view path) {
  try {
    return platform::read_text(join_path(root, path), largest_source).value_or("");
  } catch (const Error&) {
    return "";
  }
}

bool is_named(std::string_view path, std::string_view mention) {
  return path == mention ||
         (path.ends_with(mention) && path[path.size() - mention.size() - 1] == '/');
}

void settle(const std::string& root, Anchor& anchor, const std::string& home) {
  anchor.home = home;
  anchor.stamp = identity_of(root, home);
  anchor.is_lost = false;
  anchor.is_history = false;
  anchor.successor = "";
  anchor.is_passing = anchor.is_file && anchor.stamp != "folder" && !is_source_file(home) &&
                      !ignore::is_tracked(join_path(root, home));
}

void lose(Anchor& anchor, const std::string& home, const std::string& successor) {
  anchor.home = home;
  anchor.is_lost = true;
  anchor.successor = successor;
}

class Survey {
public:
  Survey(const std::string& root, std::vector<std::string> files, int64_t deadline_ns)
      : root_(root), files_(std::move(files)), deadline_ns_(deadline_ns),
        has_git_(git::tree_holding(root).has_value()) {
    std::ranges::sort(files_);
    for (const std::string& file : files_) {
      by_name_.emplace(file_name_of(file), file);
    }
  }

  bool has_time() const { return platform::monotonic_ns() < deadline_ns_; }

  void find_file(Anchor& anchor) {
    const bool was_exact = anchor.home == anchor.name;
    const std::vector<std::string> found = files_named(anchor.name);
    if (is_ignored(anchor.name) || (!anchor.home.empty() && is_ignored(anchor.home))) {
      anchor = {.name = anchor.name, .is_file = true, .is_passing = true};
    } else if (!identity_of(root_, anchor.name).empty()) {
      settle(root_, anchor, anchor.name);
    } else if (!was_exact && !found.empty()) {
      settle(root_, anchor, found.front());
    } else if (!anchor.home.empty()) {
      lose(anchor, anchor.home, new_path_of(anchor));
    } else if (!anchor.is_history && may_be_file(anchor.name)) {
      const auto past = std::ranges::find_if(departures(), [&](const Departure& each) {
        return is_named(each.path, anchor.name) && !is_generated_path(each.path);
      });
      if (past != departures().end() && !is_ignored(past->path)) {
        anchor.home = past->path;
        lose(anchor, anchor.home, new_path_of(anchor));
      }
    }
  }

  void find_symbols(const std::vector<Anchor*>& anchors) {
    if (anchors.empty() || !read_sources(anchors)) {
      return;
    }
    std::vector<Anchor*> missing;
    std::set<std::string> names;
    for (Anchor* anchor : anchors) {
      if (!place_symbol(*anchor)) {
        missing.push_back(anchor);
        names.insert(anchor->name);
      }
    }
    if (missing.empty() || !has_git_) {
      return;
    }
    const std::map<std::string, Departure> past = departed_symbols(root_, names, deadline_ns_);
    for (Anchor* anchor : missing) {
      if (const auto found = past.find(anchor->name);
          found != past.end() && !is_generated_path(found->second.path)) {
        const auto& [path, successor] = found->second;
        const std::string home = anchor->home.empty() ? path : anchor->home;
        lose(*anchor, home, is_defined_near(path, successor) ? successor : "");
      }
    }
  }

private:
  // "and/or" and "Cart.total" are not worth a search of the history.
  bool may_be_file(std::string_view name) const {
    const std::string extension = platform::extension_of(name);
    return text::contains(name, "/")
               ? !extension.empty()
               : is_source_file(name) || std::ranges::any_of(files_, [&](const std::string& file) {
                   return platform::extension_of(file) == extension;
                 });
  }

  bool is_ignored(std::string_view path) const {
    return ignore::standing_of(join_path(root_, path)) == ignore::Standing::ignored;
  }

  std::vector<std::string> files_named(std::string_view mention) const {
    std::vector<std::string> found;
    for (auto [each, end] = by_name_.equal_range(file_name_of(mention)); each != end; ++each) {
      if (is_named(each->second, mention)) {
        found.emplace_back(each->second);
      }
    }
    return found;
  }

  const std::vector<Departure>& departures() {
    if (!has_asked_git_ && has_git_) {
      departures_ = departed_files(root_, deadline_ns_);
    }
    has_asked_git_ = true;
    return departures_;
  }

  // Through any number of renamings. Empty if the last was a deletion.
  std::string renamed_by_git(std::string path) {
    for (std::set<std::string> seen; !path.empty() && identity_of(root_, path).empty();) {
      const auto next = std::ranges::find(departures(), path, &Departure::path);
      path = next != departures().end() && seen.insert(path).second ? next->successor : "";
    }
    return path;
  }

  std::string new_path_of(const Anchor& anchor) {
    if (!anchor.successor.empty() && !identity_of(root_, anchor.successor).empty()) {
      return anchor.successor;
    }
    if (anchor.stamp == "folder") {
      return "";
    }
    for (const std::string& file : files_) {
      if (!anchor.stamp.empty() && has_time() && identity_of(root_, file) == anchor.stamp) {
        return file;
      }
    }
    const std::string renamed = renamed_by_git(anchor.home);
    const std::vector<std::string> namesakes = files_named(file_name_of(anchor.home));
    // One that git has long known is another file, which only shares the name.
    return renamed.empty() && namesakes.size() == 1 &&
                   !ignore::is_tracked(join_path(root_, namesakes.front()))
               ? namesakes.front()
               : renamed;
  }

  bool is_defined_near(const std::string& path, std::string_view name) {
    return !name.empty() && defines(definitions_of(code_of(root_, renamed_by_git(path))), name);
  }

  bool read_sources(const std::vector<Anchor*>& anchors) {
    std::set<std::string> names;
    for (const Anchor* anchor : anchors) {
      names.insert(anchor->name);
    }
    for (const std::string& file : files_) {
      if (!has_time()) {
        return false;
      }
      const std::string code =
          is_source_file(file) && !is_generated_path(file) ? code_of(root_, file) : "";
      for (const std::string& name : names) {
        if (!uses_name(code, name)) {
          continue;
        }
        used_.insert(name);
        if (!defined_.contains(file)) {
          defined_[file] = definitions_of(code);
        }
        if (defines(defined_[file], name)) {
          homes_[name].push_back(file);
        }
      }
    }
    return true;
  }

  // False if only the history can tell more.
  bool place_symbol(Anchor& anchor) {
    if (const std::vector<std::string>& homes = homes_[anchor.name]; !homes.empty()) {
      const auto named = std::ranges::find_if(homes, [&](const std::string& home) {
        return names_home({.beside = anchor.beside, .home = home});
      });
      if (named == homes.end() && names_home(anchor)) {
        lose(anchor, anchor.home, homes.front());
      } else {
        settle(root_, anchor, named == homes.end() ? homes.front() : *named);
        anchor.siblings = defined_[anchor.home];
      }
      return true;
    }
    const bool was_lost = anchor.is_lost;
    const std::string code = anchor.home.empty() ? "" : code_of(root_, anchor.home);
    const std::string successor = new_name_of(anchor.name, anchor.siblings, definitions_of(code));
    // Code that still uses it may get it from a library, or define it in a way that we cannot read.
    if (successor.empty() && used_.contains(anchor.name)) {
      anchor.is_lost = false;
      anchor.home = "";
      anchor.siblings = {};
      return true;
    }
    if (!anchor.home.empty() && !was_lost) {
      lose(anchor, anchor.home, successor);
    }
    return was_lost || !successor.empty() || anchor.is_history;
  }

  const std::string& root_;
  std::vector<std::string> files_;
  std::multimap<std::string_view, std::string_view> by_name_;
  int64_t deadline_ns_;
  bool has_git_;
  bool has_asked_git_ = false;
  std::vector<Departure> departures_;
  std::set<std::string> used_;
  std::map<std::string, Definitions> defined_;            // By file.
  std::map<std::string, std::vector<std::string>> homes_; // By name.
};

} // namespace

bool is_at_home(const std::string& root, Anchor& anchor) {
  const std::string stamp = anchor.home.empty() ? "" : identity_of(root, anchor.home);
  if (stamp.empty()) {
    return false;
  }
  if (!anchor.is_file && stamp != anchor.stamp) {
    Definitions now = definitions_of(code_of(root, anchor.home));
    if (!defines(now, anchor.name)) {
      return false;
    }
    anchor.siblings = std::move(now);
  } else if (!anchor.is_file && anchor.is_lost) {
    return false;
  }
  anchor.stamp = stamp;
  anchor.is_lost = false;
  anchor.successor = "";
  return true;
}

void glance_at(const std::string& root, Anchor& anchor) {
  if (anchor.is_file) {
    anchor.is_lost = anchor.home == anchor.name;
  } else if (names_home(anchor)) {
    const std::string code = code_of(root, anchor.home);
    anchor.successor = new_name_of(anchor.name, anchor.siblings, definitions_of(code));
    anchor.is_lost = !anchor.successor.empty() || !uses_name(code, anchor.name);
  }
}

bool survey(const std::string& root, const std::vector<Anchor*>& anchors, int64_t deadline_ns) {
  const int64_t left_ms =
      std::max<int64_t>((deadline_ns - platform::monotonic_ns()) / 1'000'000, 0);
  auto files = files_of(root, "", static_cast<size_t>(left_ms * listed_per_ms));
  if (!files) {
    return false;
  }
  Survey survey(root, std::move(*files), deadline_ns);
  std::vector<Anchor*> symbols;
  for (Anchor* anchor : anchors) {
    if (!anchor->is_file) {
      symbols.push_back(anchor);
    } else if (survey.has_time()) {
      survey.find_file(*anchor);
    }
  }
  survey.find_symbols(symbols);
  return survey.has_time();
}

} // namespace wolf::cerebrum
