#include "engine/store/database.hpp"

#include "engine/project/locations.hpp"
#include "engine/store/sqlite.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/files.hpp"
#include "util/platform/libraries.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf {
namespace {

uint64_t inode_of(const std::string& path) {
  return platform::link_info(path).value_or(platform::FileInfo()).inode;
}

// Windows keeps the name of a deleted file taken for as long as it is open.
void remove_open_file(const std::string& path) {
  if (platform::link_info(path)) {
    const std::string aside = text::format("{}.{}.tmp", path, platform::random_hex(8));
    platform::rename_file(path, aside);
    platform::remove_file(aside);
  }
}

// SQLite gives a journal the permissions of its store.
void keep_to_owner(const std::string& path) {
  const auto info = platform::link_info(path);
  if (!info) {
    platform::try_make_private_file(path);
  } else if (info->type == platform::FileType::regular && (info->mode & 077U) != 0) {
    platform::make_file_private(path);
  }
}

// Parallel hooks meet the same file, and the later must not discard the earlier's new one.
platform::FileLock discard_lock(const DatabaseOptions& options) {
  return {platform::join_path(platform::parent_of(options.path), "locks/discard.lock"),
          options.patience_ms};
}

} // namespace

const Sqlite& sqlite() {
  static const auto* const functions = static_cast<const Sqlite*>(platform::load_symbol(
      installed_path("lib/openwolf/sqlite") + platform::library_suffix, "openwolf_sqlite"));
  return *functions;
}

// SQLite's functions for the open file, with another one for locks.
struct Database::Guard : sqlite3_io_methods {
  const Database* database;
  sqlite3_file* file;
  const sqlite3_io_methods* original;
};

Database::Database(DatabaseOptions options) : options_(std::move(options)) {
  // Else each connection touches 20 pages up front, and a hook needs about four. Once SQLite has
  // started, it refuses such calls and nothing changes.
  sqlite().config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
  sqlite().config(SQLITE_CONFIG_MEMSTATUS, 0); // Counting takes a lock at each allocation.
  if (const auto [name, function] = platform::open_call_that_allows_renaming(); name != nullptr) {
    sqlite3_vfs* const files = sqlite().vfs_find(nullptr);
    files->xSetSystemCall(files, name, function); // A damaged store is set aside while it is open.
  }
  drop_unfiltered_cache();
  // Another process may replace the file once, and this one once.
  for (int tries_left = 2;; --tries_left) {
    try {
      open();
      return;
    } catch (const Error&) {
      const bool is_new_now = std::exchange(damaged_, false) || is_replaced();
      const bool cannot_write = (sqlite().errcode(handle_) == SQLITE_CANTOPEN ||
                                 sqlite().errcode(handle_) == SQLITE_READONLY) &&
                                options_.kind == StoreKind::cache;
      close();
      if (tries_left == 0 || !(is_new_now || cannot_write)) {
        throw;
      }
      options_.path = is_new_now ? options_.path : "";
    }
  }
}

Database::~Database() { close(); }

// SQLite's own handler soon sleeps 100 ms at a time, and our transactions take less than one. The
// clock decides, since a sleep can take far longer than it was asked to.
int Database::wait_for_lock(void* database, int attempts) {
  auto* const self = static_cast<Database*>(database);
  if (attempts == 0) {
    self->wait_ends_ns_ = platform::monotonic_ns() + self->options_.patience_ms * 1'000'000;
  }
  platform::sleep_ms(1);
  return platform::monotonic_ns() < self->wait_ends_ns_ ? 1 : 0;
}

void Database::close() {
  if (const std::unique_ptr<Guard> guard = std::move(guard_)) {
    guard->file->pMethods = guard->original;
  }
  sqlite().close_v2(std::exchange(handle_, nullptr));
}

bool Database::is_replaced() const {
  return !options_.path.empty() && !options_.is_read_only && inode_of(options_.path) != inode_;
}

// SQLite finds a journal by its name. With a file that has been set aside or deleted, it would take
// the journal of the new store for one that a crash left, play it back into the old file, and empty
// it. That takes a lock for writing, which such a file is therefore refused.
void Database::guard_file() {
  sqlite3_file* file = nullptr;
  sqlite().file_control(handle_, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  guard_ = std::make_unique<Guard>(Guard{*file->pMethods, this, file, file->pMethods});
  guard_->xLock = [](sqlite3_file* locked, int level) {
    const auto* guard = static_cast<const Guard*>(locked->pMethods);
    return level > SQLITE_LOCK_SHARED && guard->database->is_replaced()
               ? SQLITE_IOERR_LOCK
               : guard->original->xLock(locked, level);
  };
  file->pMethods = guard_.get();
}

// A cache that was used with the filter off holds private text without the tags around it, which
// no later filtering could find. A file beside it says so.
void Database::drop_unfiltered_cache() {
  if (options_.kind != StoreKind::cache || options_.path.empty()) {
    return;
  }
  const std::string mark = options_.path + ".unfiltered";
  const bool is_marked = platform::link_info(mark).has_value();
  if (!options_.is_filtered && !is_marked) {
    platform::write_file(mark, "", platform::Durability::cached);
  } else if (options_.is_filtered && is_marked) {
    const platform::FileLock lock = discard_lock(options_);
    if (!lock) {
      throw Error(ErrorCode::busy,
                  options_.path + " is being rebuilt by another openwolf; try again");
    }
    if (platform::link_info(mark)) {
      for (const std::string& file : {options_.path + "-journal", options_.path, mark}) {
        remove_open_file(file);
      }
    }
  }
}

void Database::open() {
  const int flags =
      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_NOFOLLOW;
  const bool is_in_memory = options_.path.empty() || options_.is_read_only;
  if (!is_in_memory) {
    keep_to_owner(options_.path);
    inode_ = inode_of(options_.path);
  }
  if (sqlite().open_v2(is_in_memory ? ":memory:" : options_.path.c_str(), &handle_, flags,
                       nullptr) != SQLITE_OK ||
      is_replaced()) {
    fail();
  }
  if (!is_in_memory) {
    guard_file();
  }
  if (options_.is_read_only && platform::link_info(options_.path)) {
    copy_from_disk();
  }
  sqlite().busy_handler(handle_, wait_for_lock, this);
  // A clone can bring a database of its own.
  sqlite().db_config(handle_, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite().db_config(handle_, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
  // First of all, since setting the journal mode parses the schema and can rewrite the header.
  const size_t found = known_version();
  // Not WAL: each short-lived process would recover and checkpoint the log, at 2.6 ms a time.
  execute(text::format("PRAGMA synchronous = {}; PRAGMA journal_mode = TRUNCATE",
                       options_.kind == StoreKind::cache ? "OFF" : "NORMAL"));
  if (found < options_.migrations.size()) {
    migrate();
  }
  if (options_.is_read_only) {
    execute("PRAGMA query_only = ON");
  }
}

void Database::copy_from_disk() {
  sqlite3* file = nullptr;
  int code = sqlite().open_v2(options_.path.c_str(), &file,
                              SQLITE_OPEN_READONLY | SQLITE_OPEN_NOFOLLOW, nullptr);
  sqlite().busy_handler(file, wait_for_lock, this);
  if (sqlite3_backup* copy =
          code == SQLITE_OK ? sqlite().backup_init(handle_, "main", file, "main") : nullptr) {
    code = sqlite().backup_step(copy, -1);
    sqlite().backup_finish(copy);
  }
  sqlite().close(file);
  if (code != SQLITE_DONE) {
    throw Error(text::format("{}: {}", options_.path, sqlite().errstr(code)));
  }
}

void Database::migrate() {
  const size_t newest = options_.migrations.size();
  execute("BEGIN IMMEDIATE");
  const size_t found = known_version(); // Another process may have been here first.
  for (size_t step = found; step < newest; ++step) {
    execute(options_.migrations[step]);
  }
  execute(text::format("PRAGMA user_version = {}; COMMIT", newest));
}

void Database::execute(const std::string& sql) {
  if (sqlite().exec(handle_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    fail();
  }
}

size_t Database::known_version() {
  sqlite3_stmt* statement = nullptr;
  sqlite().prepare_v2(handle_, "PRAGMA user_version", -1, &statement, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite().finalize);
  if (statement == nullptr || sqlite().step(statement) != SQLITE_ROW) {
    fail();
  }
  const auto found = static_cast<size_t>(sqlite().column_int(statement, 0));
  if (found > options_.migrations.size()) {
    throw NewerStore(text::format("{} was written by a newer version (schema {}, and this one "
                                  "knows {}); update openwolf",
                                  options_.path, found, options_.migrations.size()));
  }
  return found;
}

void Database::fail() {
  const int code = sqlite().errcode(handle_);
  const std::string cause = text::format("{}: {}", options_.path, sqlite().errmsg(handle_));
  if (options_.is_read_only && code == SQLITE_READONLY) {
    throw Error(options_.path + " cannot be written; run this outside the agent's sandbox, or see "
                                "`openwolf status`");
  }
  if (code == SQLITE_BUSY) {
    throw Error(ErrorCode::busy,
                options_.path + " is being changed by another openwolf; try again");
  }
  if (!damaged_ && is_replaced()) {
    throw Error(options_.path + " was deleted or set aside while it was in use; the next run "
                                "starts a new one");
  }
  if (options_.is_read_only || (code != SQLITE_CORRUPT && code != SQLITE_NOTADB)) {
    throw Error(cause);
  }
  if (!std::exchange(damaged_, true) && !options_.path.empty()) {
    discard_file();
  }
  throw Error(cause + (options_.kind == StoreKind::cache
                           ? "; it is rebuilt on the next run"
                           : "; it has been set aside, and the next run starts a new one"));
}

void Database::discard_file() {
  const platform::FileLock lock = discard_lock(options_);
  if (!lock || is_replaced()) {
    return;
  }
  remove_open_file(options_.path + "-journal");
  if (options_.kind == StoreKind::cache) {
    remove_open_file(options_.path);
  } else {
    platform::rename_file(options_.path,
                          text::format("{}.damaged-{}", options_.path, platform::now_ms()));
  }
}

std::vector<std::string> stores_set_aside(const std::string& folder) {
  std::vector<std::string> paths;
  for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
    if (text::contains(entry.name, ".db.damaged-")) {
      paths.push_back(platform::join_path(folder, entry.name));
    }
  }
  return paths;
}

} // namespace wolf
