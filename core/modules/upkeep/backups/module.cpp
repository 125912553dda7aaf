// The folders under backups/ in the private folder, each named for the minute in which it was made.
// While that is read-only they are made in .wolf/backups/, from where the host takes them in.
#include "contracts/backups.hpp"
#include "contracts/retention.hpp"
#include "formats/names.hpp"
#include "formats/undo.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/trees.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace wolf::backups {
namespace {

using platform::join_path;

constexpr std::string_view in_private = "state/private/backups";
constexpr std::string_view in_work_tree = knowledge::backups_folder;

// Large, and made again by a scan or a search.
constexpr std::array<std::string_view, 3> rebuilt = {knowledge::symbols_file, knowledge::graph_file,
                                                     knowledge::old_embeddings_file};

// The ledger's file is a view of its store, the ignore list only grows, and an older guide would
// tell the model of another tool.
constexpr std::array<std::string_view, 4> never_restored = {
    knowledge::ledger_file, knowledge::gitignore_file, knowledge::guide_file,
    knowledge::old_engine_file};

bool is_note(std::string_view name) {
  const std::string extension = platform::extension_of(name);
  return (extension == "md" || extension == "json" || extension == "toml" ||
          name == knowledge::gitignore_file) &&
         std::ranges::count(rebuilt, name) == 0;
}

std::vector<std::string> notes_in(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& [name, type] : platform::list_folder(folder)) {
    if (type != platform::FileType::folder && is_note(name)) {
      names.push_back(name);
    }
  }
  return names;
}

// Those of a backup's notes that `only` names, or all that can be restored.
std::vector<std::string> chosen(std::vector<std::string> notes, std::vector<std::string> only) {
  std::erase_if(notes, [](auto& note) { return std::ranges::count(never_restored, note) > 0; });
  for (std::string& note : only) {
    note = note.starts_with(".wolf/") ? note.substr(note.find('/') + 1) : note;
    if (std::ranges::count(notes, note) == 0) {
      throw Error(text::format("this backup cannot restore '{}'; --only takes: {}", note,
                               text::join(notes, ", ")));
    }
  }
  return only.empty() ? notes : only;
}

// Newest first. A folder with another kind of name is the user's.
std::vector<std::string> names_of_backups(const Host& host) {
  std::set<std::string> names;
  for (const std::string_view place : {in_work_tree, in_private}) {
    for (const auto& [name, type] : platform::list_folder(host.notes().locate(place))) {
      std::string shape = name;
      std::ranges::replace_if(shape, text::is_digit, '0');
      if (type == platform::FileType::folder && shape.starts_with("0000-00-00T00")) {
        names.insert(name);
      }
    }
  }
  return {names.rbegin(), names.rend()};
}

// As a name for `locate`.
std::string folder_of(const Host& host, std::string_view name) {
  std::string waiting = join_path(in_work_tree, name);
  return platform::is_folder(host.notes().locate(waiting)) ? waiting : join_path(in_private, name);
}

// A project's own files go into a subfolder, so that none is taken for a note.
std::map<std::string, std::string> present_state(const Host& host,
                                                 const std::vector<std::string>& files) {
  std::map<std::string, std::string> state;
  const auto add = [&](const std::string& name, const std::string& path) {
    if (std::optional<std::string> bytes = platform::read_file(path)) {
      state[name] = std::move(*bytes);
    }
  };
  for (const std::string& name : notes_in(host.notes().locate())) {
    add(name, host.notes().locate(name));
  }
  for (const std::string& file : files) {
    const std::string path = platform::real_path(join_path(host.project_root(), file));
    if (const auto inside = platform::relative_to(host.project_root(), path)) {
      add("project/" + *inside, path);
    }
  }
  return state;
}

// Sorts after every name that there is, even if the clock was set back.
std::string name_after(std::string_view newest) {
  constexpr size_t minute = std::string_view("2026-05-01T0900").size();
  std::string now =
      text::replace_all(platform::iso_time(platform::now_ms()), ":", "").substr(0, minute);
  if (now > newest) {
    return now;
  }
  const std::string_view count = newest.substr(std::min(newest.size(), minute + 1));
  const bool is_counted =
      count.size() == 3 && count != "999" && std::ranges::all_of(count, text::is_digit);
  return is_counted
             ? text::format("{}-{:03}", newest.substr(0, minute), std::stoi(std::string(count)) + 1)
             : text::format("{}-002", newest);
}

// Copies the notes, and the project's `files`. If the newest backup holds just that, it serves.
std::string create(const Host& host, const std::vector<std::string>& files) {
  const bool is_private = platform::is_writable(host.notes().locate("state/private"));
  const std::string folder = host.notes().locate(is_private ? in_private : in_work_tree);
  const std::string lock_path = host.notes().locate(is_private ? "state/private/locks/backups.lock"
                                                               : "state/locks/backups.lock");
  platform::try_make_private_folders(std::string(platform::parent_of(lock_path)));
  platform::try_make_private_file(lock_path);
  const platform::FileLock lock(lock_path, 30'000);
  if (!lock) {
    throw Error(folder + " is being changed by another openwolf; try again");
  }
  const std::map<std::string, std::string> state = present_state(host, files);
  const std::vector<std::string> names = names_of_backups(host);
  std::string newest = names.empty() ? "" : names.front();
  if (!names.empty() && std::ranges::all_of(state, [&](const auto& file) {
        return platform::read_file(host.notes().locate(
                   join_path(folder_of(host, newest), file.first))) == file.second;
      })) {
    return newest;
  }
  // Under its name only once it is whole.
  const std::string draft = join_path(folder, ".draft");
  platform::remove_tree(draft);
  platform::try_make_private_folders(draft);
  try {
    for (const auto& [name, bytes] : state) {
      platform::write_secret(join_path(draft, name), bytes);
    }
  } catch (const Error&) {
    platform::remove_tree(draft); // The disk may be full.
    throw;
  }
  std::string name = name_after(newest);
  platform::rename_file(draft, join_path(folder, name));
  return name;
}

Result list(const Host& host) {
  Json backups = Json::array();
  std::string out;
  for (const std::string& name : names_of_backups(host)) {
    const std::vector<std::string> notes = notes_in(host.notes().locate(folder_of(host, name)));
    backups.push(Json::object({{"name", name}, {"files", Json::array_of(notes)}}));
    out += text::format("{}  {}\n", name, text::counted(std::ssize(notes), "file"));
  }
  return {Json::object({{"backups", backups}}),
          out.empty() ? "There is no backup yet." : out + "To put one back: openwolf restore NAME"};
}

// So that what is saved is what gets replaced, the notes are all locked first. Whoever else locks
// two takes a note before its archive, as the reverse order of names does.
void replace_notes(const Host& host, const std::map<std::string, std::string>& notes,
                   std::map<std::string, std::string>::const_reverse_iterator next,
                   OrNull<std::string>& saved) {
  if (next == notes.rend()) {
    saved = create(host, {});
    return;
  }
  host.notes().edit(next->first,
                    [&](auto /*current*/) {
                      replace_notes(host, notes, std::next(next), saved);
                      return std::optional(next->second);
                    },
                    {.verbatim = true});
}

Result restore(const Host& host, const std::string& name, const std::vector<std::string>& only,
               bool dry_run) {
  if (std::ranges::count(names_of_backups(host), name) == 0) {
    throw Error(text::format("there is no backup '{}'; `openwolf restore` lists them", name));
  }
  const std::string folder = folder_of(host, name);
  std::map<std::string, std::string> changed;
  for (const std::string& note : chosen(notes_in(host.notes().locate(folder)), only)) {
    auto bytes = platform::read_file(host.notes().locate(join_path(folder, note)));
    if (bytes && bytes != platform::read_file(host.notes().locate(note))) {
      changed[note] = std::move(*bytes);
    }
  }
  OrNull<std::string> saved;
  if (!dry_run && !changed.empty()) {
    replace_notes(host, changed, changed.crbegin(), saved);
  }
  std::vector<std::string> files;
  for (const auto& file : changed) {
    files.push_back(file.first);
  }
  return answer<Restore>({.backup = name, .files = files, .saved_as = saved, .dry_run = dry_run},
                         files.empty() ? text::format("The notes already match {}.", name)
                         : dry_run
                             ? text::format("Would restore {}.", text::join(files, ", "))
                             : text::format("Restored {}.\n{}", text::join(files, ", "),
                                            knowledge::how_to_undo(saved.value_or(""), files)));
}

// Deletes all but the newest `keep`, and gives the names of those that go.
std::vector<std::string> prune(const Host& host, size_t keep, bool dry_run) {
  std::vector<std::string> names = names_of_backups(host);
  // The last one from before adoption alone holds what the user wrote into the old tool's files.
  const auto adopted = std::ranges::find_if(names, [&](const std::string& name) {
    return !platform::is_file(
        host.notes().locate(join_path(folder_of(host, name), knowledge::config_file)));
  });
  if (adopted != names.end() && adopted != names.begin()) {
    std::rotate(names.begin() + 1, adopted, adopted + 1);
    keep = std::max<size_t>(keep, 2);
  }
  names.erase(names.begin(), names.begin() + static_cast<ptrdiff_t>(std::min(keep, names.size())));
  // Git tracks those that stay in the work tree, and a sandbox cannot delete the others.
  std::erase_if(names, [&](const std::string& name) {
    return !platform::is_writable(host.notes().locate(join_path(in_private, name)));
  });
  for (const std::string& name : dry_run ? std::vector<std::string>() : names) {
    platform::remove_tree(host.notes().locate(join_path(in_private, name)));
  }
  return names;
}

class Backups final : public Module {
public:
  explicit Backups(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Create>(name, arguments)) {
      return answer<Create>({.name = create(host_, request->files)});
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      const auto keep = std::max<int64_t>(request->limits.backups_keep, 1);
      const int64_t count = std::ssize(prune(host_, static_cast<size_t>(keep), request->dry_run));
      return count == 0 ? answer<retention::Trim>()
                        : answer<retention::Trim>(
                              {.actions = {"delete " + text::counted(count, "old backup")}});
    }
    const auto request = from_wire<Restore::Request>(arguments);
    return request.backup ? restore(host_, *request.backup, request.only, request.dry_run)
                          : list(host_);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::backups

WOLF_EXPORT_MODULE(wolf::backups::Backups)
