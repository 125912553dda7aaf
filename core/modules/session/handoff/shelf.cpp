#include "modules/session/handoff/shelf.hpp"

#include "util/git/folders.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::handoff {
namespace {

constexpr std::string_view main_shelf = "state/private/handoffs.json";
constexpr std::string_view other_shelves = "state/private/handoffs";
constexpr size_t most_checkpoints = 10;

Shelf parsed(const Host& host, std::string_view shelf, std::optional<std::string_view> bytes) {
  try {
    return from_wire<Shelf>(Json::parse(bytes.value_or("[]")));
  } catch (const Error& error) {
    throw Error(text::format("{}: {}; `openwolf handoff clear` resets it",
                             host.notes().locate(shelf), error.what()));
  }
}

Shelf read(const Host& host, std::string_view shelf) {
  return parsed(host, shelf, platform::read_file(host.notes().locate(shelf)));
}

template <class Change> void change(const Host& host, std::string_view shelf, Change changed) {
  host.notes().edit(shelf,
                    [&](std::optional<std::string_view> current) {
                      return std::optional(to_wire(changed(current)).dump());
                    },
                    {.verbatim = true, .derived = true});
}

void take_off(const Host& host, std::string_view shelf, std::string_view session) {
  const auto is_it = [&](const Checkpoint& each) { return each.session == session; };
  if (std::ranges::any_of(read(host, shelf), is_it)) {
    change(host, shelf, [&](std::optional<std::string_view> current) {
      Shelf all = parsed(host, shelf, current);
      std::erase_if(all, is_it);
      return all;
    });
  }
}

std::vector<std::string> worktrees_with_shelves(const Host& host) {
  std::vector<std::string> names;
  for (const platform::FolderEntry& entry :
       platform::list_folder(host.notes().locate(other_shelves))) {
    if (entry.name.ends_with(".json")) {
      names.push_back(entry.name.substr(0, entry.name.rfind('.')));
    }
  }
  return names;
}

std::string shelf_of(std::string_view worktree) {
  return text::format("{}/{}.json", other_shelves, worktree);
}

struct Shelves {
  std::string own{main_shelf};
  std::vector<std::string> inherited{};
};

Shelves shelves_of(const Host& host) {
  const std::optional<std::string> tree = git::tree_holding(host.project_root());
  // Under `openwolf run` all folders share their notes, and one shelf.
  if (!tree || !host.notes().locate().ends_with("/.wolf")) {
    return {};
  }
  const auto [own, common] = git::folders_of(*tree);
  if (own != common) {
    return {.own = shelf_of(platform::file_name_of(own))};
  }
  Shelves shelves;
  for (const std::string& name : worktrees_with_shelves(host)) {
    if (!platform::is_folder(text::format("{}/worktrees/{}", common, name))) {
      shelves.inherited.push_back(shelf_of(name));
    }
  }
  return shelves;
}

Shelf with_inherited(const Host& host, const Shelves& shelves, Shelf all) {
  for (const std::string& shelf : shelves.inherited) {
    for (const Checkpoint& checkpoint : read(host, shelf)) {
      const auto is_same = [&](const Checkpoint& each) { return each.id == checkpoint.id; };
      const auto is_older = [&](const Checkpoint& each) { return each.time < checkpoint.time; };
      if (std::ranges::none_of(all, is_same)) {
        all.insert(std::ranges::find_if(all, is_older), checkpoint);
      }
    }
  }
  return all;
}

void drop_inherited(const Host& host, const Shelves& shelves) {
  for (const std::string& shelf : shelves.inherited) {
    platform::remove_file(host.notes().locate(shelf));
  }
}

// A worktree that borrows the main tree's notes starts from its checkpoints.
Shelf own_or_borrowed(const Host& host, const Shelves& shelves,
                      std::optional<std::string_view> bytes) {
  const bool borrows = !bytes && shelves.own != main_shelf &&
                       host.notes().locate() != platform::join_path(host.project_root(), ".wolf");
  return borrows ? read(host, main_shelf)
                 : with_inherited(host, shelves, parsed(host, shelves.own, bytes));
}

// The oldest go, but a branch's unfinished work only if nothing else can.
void make_room(Shelf& all) {
  const auto is_dispensable = [&](const Checkpoint& each) {
    const auto is_work_there = [&](const Checkpoint& other) {
      return other.branch == each.branch && other.has_work();
    };
    return !each.is_unfinished() || &*std::ranges::find_if(all, is_work_there) != &each;
  };
  while (all.size() > most_checkpoints) {
    const auto oldest = std::find_if(all.rbegin(), all.rend() - 1, is_dispensable);
    all.erase(oldest == all.rend() - 1 ? all.end() - 1 : oldest.base() - 1);
  }
}

} // namespace

Shelf checkpoints(const Host& host) {
  const Shelves shelves = shelves_of(host);
  return own_or_borrowed(host, shelves, platform::read_file(host.notes().locate(shelves.own)));
}

void save(const Host& host, const Checkpoint& checkpoint) {
  const Shelves shelves = shelves_of(host);
  change(host, shelves.own, [&](std::optional<std::string_view> current) {
    Shelf all = with_inherited(host, shelves, parsed(host, shelves.own, current));
    std::erase_if(all, [&](const Checkpoint& each) {
      return each.agent == checkpoint.agent && each.session == checkpoint.session &&
             each.branch == checkpoint.branch;
    });
    all.insert(all.begin(), checkpoint);
    make_room(all);
    return all;
  });
  drop_inherited(host, shelves);
}

void clear(const Host& host, std::string_view id) {
  const Shelves shelves = shelves_of(host);
  change(host, shelves.own, [&](std::optional<std::string_view> current) {
    Shelf all = id.empty() ? Shelf() : own_or_borrowed(host, shelves, current);
    std::erase_if(all, [&](const Checkpoint& each) { return each.id == id; });
    return all;
  });
  drop_inherited(host, shelves);
}

void forget(const Host& host, std::string_view session) {
  take_off(host, main_shelf, session);
  for (const std::string& name : worktrees_with_shelves(host)) {
    take_off(host, shelf_of(name), session);
  }
}

} // namespace wolf::handoff
