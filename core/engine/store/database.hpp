#pragma once

#include <openwolf/store.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct sqlite3;

namespace wolf {

struct DatabaseOptions {
  std::string path; // Empty for a database in memory.
  StoreKind kind = StoreKind::cache;
  std::vector<std::string> migrations;
  int64_t patience_ms = 0; // How long to wait for another process's lock.
  bool is_filtered = true; // False while the privacy filter is switched off.
  // As in an agent's sandbox. A copy in memory is opened, which refuses writes unless the plugin,
  // knowing that they will not last, turns `PRAGMA query_only` off.
  bool is_read_only = false;
};

// The file is left as it is.
struct NewerStore : Error {
  using Error::Error;
};

// An SQLite file at its newest schema version. A damaged cache is dropped and a damaged record is
// set aside, whether that shows on opening or later.
class Database {
public:
  explicit Database(DatabaseOptions options);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  sqlite3* handle() const { return handle_; }
  // Throws Error for SQLite's last failure.
  [[noreturn]] void fail();

private:
  struct Guard;

  static int wait_for_lock(void* database, int attempts);
  void open();
  void guard_file();
  bool is_replaced() const;
  void close();
  void copy_from_disk();
  void migrate();
  void execute(const std::string& sql);
  size_t known_version();
  void discard_file();
  void drop_unfiltered_cache();

  DatabaseOptions options_;
  sqlite3* handle_ = nullptr;
  uint64_t inode_ = 0; // Of the file that was opened.
  std::unique_ptr<Guard> guard_;
  int64_t wait_ends_ns_ = 0;
  bool damaged_ = false;
};

// The damaged records in a folder of stores.
std::vector<std::string> stores_set_aside(const std::string& folder);

} // namespace wolf
