#include "modules/rules/cerebrum/doubts.hpp"

#include "modules/rules/cerebrum/firings.hpp"
#include "modules/rules/cerebrum/list_file.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/survey.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr std::string_view anchors_name = "state/cerebrum-anchors.cache";
// Raise it whenever the same entry would give other anchors.
constexpr std::string_view anchors_version = "1";
constexpr size_t most_watched = 1000; // Entries; `lint` takes all.
constexpr int64_t finished_search = INT32_MAX;

ListFile stored_anchors(const Host& host) {
  return {host.notes().locate(anchors_name), std::string(anchors_version)};
}

// The notes of `openwolf run` serve many folders, and a sparse checkout lacks files on purpose.
bool has_all_files(const Host& host) {
  const std::optional<std::string> tree = git::tree_holding(host.project_root());
  return platform::file_name_of(host.notes().locate()) != "anywhere" &&
         !(tree && platform::is_file(git::folders_of(*tree).own + "/info/sparse-checkout"));
}

class Watch {
public:
  Watch(const Host& host, const std::vector<knowledge::Entry>& entries, size_t most)
      : host_(host), root_(host.project_root()) {
    const ListFile file = stored_anchors(host);
    std::vector<const knowledge::Entry*> newest = knowledge::newest_first(entries);
    newest.resize(std::min(newest.size(), most));
    for (const knowledge::Entry* entry : newest) {
      const Json stored = file.find(entry->id);
      Anchors anchors = stored.empty() ? anchors_of(*entry) : from_wire<Anchors>(stored);
      if (!stored.empty()) {
        before_[entry->id] = stored;
      }
      if (!anchors.empty()) {
        anchors_[entry->id] = std::move(anchors);
      }
    }
  }

  // With `only`, just the anchors of the entry with that id.
  void update(const open::Doubts::Request& effort, std::string_view only = "") {
    const int64_t deadline_ns = platform::monotonic_ns() + effort.time_limit_ms * 1'000'000;
    const std::string commit = git::head_of(root_).value_or(git::Head()).commit;
    std::vector<Anchor*> sought;
    for (auto& [id, anchors] : anchors_) {
      for (Anchor& anchor : anchors) {
        if (!only.empty() && id != only) {
          continue;
        }
        if (is_at_home(root_, anchor)) {
          anchor.searched_ms = 0;
        } else if (effort.afresh || anchor.searched_ms < effort.time_limit_ms ||
                   (anchor.is_lost && anchor.commit != commit) || has_appeared(anchor)) {
          sought.push_back(&anchor);
        }
      }
    }
    if (sought.empty()) {
      return;
    }
    const bool is_finished = survey(root_, sought, deadline_ns);
    for (Anchor* anchor : sought) {
      anchor->commit = commit;
      const bool is_found = is_at_home(root_, *anchor);
      anchor->searched_ms = is_found ? 0 : is_finished ? finished_search : effort.time_limit_ms;
      if (!is_found && !anchor->is_lost && !anchor->home.empty()) {
        glance_at(root_, *anchor);
      }
    }
  }

  void save() const {
    std::map<std::string, Json> lists;
    for (const auto& [id, anchors] : anchors_) {
      lists[id] = to_wire(anchors);
    }
    if (lists == before_) {
      return;
    }
    try {
      const std::string bytes = packed_lists(lists, anchors_version);
      host_.notes().edit(anchors_name, [&](auto /*current*/) { return std::optional(bytes); },
                         {.verbatim = true, .derived = true});
    } catch (const Error&) {
      // Busy or read-only: the search is made again.
    }
  }

  std::map<std::string, std::string> reasons() const {
    std::map<std::string, std::string> all;
    for (const auto& [id, anchors] : anchors_) {
      if (std::string reason = reason_for_doubt(anchors); !reason.empty()) {
        all[id] = std::move(reason);
      }
    }
    return all;
  }

private:
  // An entry may be written before its file is.
  bool has_appeared(const Anchor& anchor) const {
    return anchor.is_file && anchor.home.empty() && !anchor.is_passing &&
           platform::is_file(platform::join_path(root_, anchor.name));
  }

  const Host& host_;
  std::string root_;
  std::map<std::string, Anchors> anchors_;
  std::map<std::string, Json> before_;
};

std::map<std::string, std::string> watched(const Host& host,
                                           const std::vector<knowledge::Entry>& entries,
                                           const open::Doubts::Request& effort,
                                           std::string_view only) {
  try {
    if (entries.empty() || !has_all_files(host)) {
      return {};
    }
    Watch watch(host, entries, effort.afresh ? SIZE_MAX : most_watched);
    watch.update(effort, only);
    watch.save();
    return watch.reasons();
  } catch (const Error&) {
    return {}; // A folder that cannot be read must not cost the caller its notes.
  }
}

std::string doubt_mark_for(const Host& host, std::string_view id) {
  try {
    auto anchors = from_wire<Anchors>(stored_anchors(host).find(id));
    for (Anchor& anchor : anchors) {
      if (!anchor.home.empty() && !is_at_home(host.project_root(), anchor) && !anchor.is_lost) {
        glance_at(host.project_root(), anchor);
      }
    }
    const std::string reason = reason_for_doubt(anchors);
    return reason.empty() || !has_all_files(host) ? "" : open::doubt_mark(reason);
  } catch (const Error&) {
    return "";
  }
}

} // namespace

std::map<std::string, std::string> doubts_about(const Host& host,
                                                const std::vector<knowledge::Entry>& entries,
                                                const open::Doubts::Request& effort) {
  return watched(host, entries, effort, "");
}

void note_anchors(const Host& host, const std::string& id) {
  watched(host, load_cerebrum(host).entries, {.time_limit_ms = 1000}, id);
}

void offer_entry(const Host& host, const Json& note, std::string_view subject, int32_t priority,
                 Reply& reply) {
  constexpr int32_t doubt_penalty = 10;
  const std::string id = note["id"].string();
  const std::string mark = doubt_mark_for(host, id);
  // Under a key of its own, since a context that was told the entry has yet to hear of the doubt.
  reply.note(text::format("Project note on {} (.wolf/cerebrum.md, {}): {}{}", subject, id,
                          note["text"].view(), mark),
             {.priority = priority - (mark.empty() ? 0 : doubt_penalty),
              .once = std::string(shown_key) + id + (mark.empty() ? "" : " doubtful")});
}

} // namespace wolf::cerebrum
