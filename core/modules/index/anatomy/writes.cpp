#include "modules/index/anatomy/hooks.hpp"

#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "modules/index/anatomy/anatomy_note.hpp"
#include "modules/index/anatomy/catalogue.hpp"

namespace wolf::anatomy {
namespace {

void add_change(Catalogue& catalogue, const std::string& path, Changes& changes) {
  if (!path.empty() && !changes.contains(path) && catalogue.covers(path)) {
    changes[path] = catalogue.current_row(path);
  }
}

Update update_for(const std::vector<Logged<host::EventRecord>>& writes, Catalogue& catalogue) {
  Update update;
  for (const auto& write : writes) {
    // A failed patch may have changed some of its files, so it counts as well.
    for (const host::EventRecord::File& file : write.data.files) {
      add_change(catalogue, file.path, update.changes);
      add_change(catalogue, file.previous_path, update.changes);
      if (!file.previous_path.empty()) {
        add_rename(file.previous_path, file.path, update.renames);
      }
    }
  }
  return update;
}

void render_whole(Host host, const Settings& settings, Catalogue& catalogue, Update update) {
  catalogue.try_index([&](const Index& index) {
    if (host.notes().stamp(note_name).empty()) {
      for (auto& [path, row] : index.rows()) {
        update.changes.emplace(path, std::move(row));
      }
      update.is_complete = true;
      update.summaries = summarise(update.changes, settings.max_entries);
    }
  });
  write_note(host, std::move(update));
}

void render_update(Host host, const Settings& settings, Catalogue& catalogue, Update update) {
  if (!may_write(host, note_name, {.derived = true})) {
    catalogue.try_index([&](const Index& index) { index.apply(update.changes, true); });
    return let_renames_wait(host, update.renames);
  }
  // A session that was interrupted has left its writes for the next turn end of any other.
  std::vector<std::string> unrendered;
  std::string known_stamp;
  catalogue.try_index([&](const Index& index) {
    unrendered = index.unrendered();
    known_stamp = index.note_summary().stamp;
  });
  for (const std::string& path : unrendered) {
    add_change(catalogue, path, update.changes);
  }
  const std::optional<std::string> stamp = resize_entries(host, update.changes, known_stamp);
  if (!stamp) {
    render_whole(host, settings, catalogue, update);
  }
  catalogue.try_index([&](const Index& index) {
    index.together([&] {
      index.apply(update.changes);
      index.mark_rendered(unrendered);
      if (stamp) {
        index.restamp_note(known_stamp, *stamp);
      }
    });
  });
  catalogue.note_summary(); // Now, so that the next read need not.
}

} // namespace

void index_write(Host host, const Settings& settings, const Event& event) {
  Catalogue catalogue(host, settings);
  Changes changes;
  for (const File& file : event.files) {
    // Its next read is a first one, and after a failure it is sure to be served.
    record_read(host, file.path, event.failed ? Read{.promised = true} : Read{});
    add_change(catalogue, std::string(file.path), changes);
    add_change(catalogue, std::string(file.previous_path), changes);
  }
  if (!changes.empty()) {
    catalogue.try_index([&](const Index& index) { index.apply(changes, true); });
  }
}

void render_writes(Host host, const Settings& settings) {
  const Session session = host.session();
  const auto done = find_last<Rendered>(session);
  const auto writes = find_all<host::EventRecord>(
      session, {.key = name_of(EventKind::after_write), .after = done ? done->data.position : 0});
  if (writes.empty()) {
    return;
  }
  Catalogue catalogue(host, settings);
  if (Update update = update_for(writes, catalogue); !update.changes.empty()) {
    render_update(host, settings, catalogue, std::move(update));
  }
  append(session, "", Rendered{.position = writes.back().position});
}

} // namespace wolf::anatomy
