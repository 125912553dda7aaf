#include "modules/index/anatomy/index.hpp"

namespace wolf::anatomy {
namespace {

// An index of an older schema is made again: to change this one, put one more "" before it.
constexpr std::string_view schema = R"(
  DROP TABLE IF EXISTS files; DROP TABLE IF EXISTS unrendered; DROP TABLE IF EXISTS improved;
  DROP TABLE IF EXISTS note; DROP TABLE IF EXISTS facts; DROP TABLE IF EXISTS written;
  CREATE TABLE files(path TEXT PRIMARY KEY, size INTEGER, stamp TEXT, tokens INTEGER,
    description TEXT, left_out INTEGER, despite_ignore INTEGER, names TEXT, imported TEXT)
    WITHOUT ROWID;
  CREATE TABLE unrendered(path TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE improved(path TEXT PRIMARY KEY, description TEXT) WITHOUT ROWID;
  CREATE TABLE note(stamp TEXT, files INTEGER, tokens INTEGER);
  CREATE TABLE facts(name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID;
  CREATE TABLE written(path TEXT PRIMARY KEY) WITHOUT ROWID;
)";

FileRow row_of(const Statement& found) {
  return {.path = found.text(0),
          .size = static_cast<uint64_t>(found.integer(1)),
          .stamp = found.text(2),
          .tokens = found.integer(3),
          .description = found.text(4),
          .left_out = static_cast<LeftOut>(found.integer(5)),
          .despite_ignore = found.integer(6) != 0,
          .names = found.text(7),
          .imported = found.text(8)};
}

} // namespace

Index::Index(Host host) : store_(host.store(StoreKind::cache, {"", "", schema})) {}

void Index::together(const std::function<void()>& work) const {
  if (is_in_transaction_) {
    return work();
  }
  const std::unique_ptr<bool, void (*)(bool*)> reset(&(is_in_transaction_ = true),
                                                     [](bool* flag) { *flag = false; });
  store_.transaction(work);
}

std::optional<FileRow> Index::find(const std::string& path) const {
  Statement found = store_.query("SELECT * FROM files WHERE path = ?", {Verbatim{path}});
  return found.next() ? std::optional(row_of(found)) : std::nullopt;
}

Rows Index::rows() const {
  Rows rows;
  for (Statement found = store_.query("SELECT * FROM files"); found.next();) {
    rows.emplace(found.text(0), row_of(found));
  }
  return rows;
}

std::vector<FileRow> Index::rows_mentioning(std::string_view text) const {
  return shown_rows("instr(lower(path), lower(?1)) OR instr(lower(shown), lower(?1))", text);
}

std::vector<FileRow> Index::rows_under(const std::string& prefix) const {
  return shown_rows("path >= ?1 AND path < ?1 || x'ff' ORDER BY path", prefix);
}

std::vector<FileRow> Index::shown_rows(std::string_view condition,
                                       std::string_view parameter) const {
  std::vector<FileRow> rows;
  Statement found = store_.query(R"(
    SELECT path, size, stamp, tokens, coalesce(improved.description, files.description) AS shown,
      left_out, despite_ignore, '', ''
    FROM files LEFT JOIN improved USING(path) WHERE )" +
                                     std::string(condition),
                                 {Verbatim{parameter}});
  while (found.next()) {
    rows.push_back(row_of(found));
  }
  return rows;
}

void Index::apply(const Changes& changes, bool unrendered) const {
  if (changes.empty()) {
    return;
  }
  together([&] {
    Statement put = store_.prepare("REPLACE INTO files VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const auto& [path, row] : changes) {
      if (row) {
        put.run({Verbatim{path}, row->size, Verbatim{row->stamp}, row->tokens,
                 Verbatim{row->description}, static_cast<int>(row->left_out), row->despite_ignore,
                 Verbatim{row->names}, Verbatim{row->imported}});
      } else {
        store_.run("DELETE FROM files WHERE path = ?", {Verbatim{path}});
      }
      if (unrendered) {
        store_.run("REPLACE INTO unrendered VALUES(?)", {Verbatim{path}});
        store_.run("INSERT OR IGNORE INTO written VALUES(?)", {Verbatim{path}});
      }
    }
  });
}

std::vector<std::string> Index::unrendered() const {
  return paths_from("SELECT path FROM unrendered");
}

std::vector<std::string> Index::written() const { return paths_from("SELECT path FROM written"); }

std::vector<std::string> Index::paths_from(std::string_view sql) const {
  std::vector<std::string> paths;
  for (Statement found = store_.query(sql); found.next();) {
    paths.push_back(found.text(0));
  }
  return paths;
}

void Index::mark_rendered(const std::vector<std::string>& paths) const {
  if (paths.empty()) {
    return;
  }
  together([&] {
    Statement erase = store_.prepare("DELETE FROM unrendered WHERE path = ?");
    for (const std::string& path : paths) {
      erase.run({Verbatim{path}});
    }
  });
}

Index::NoteSummary Index::note_summary() const {
  Statement found = store_.query("SELECT * FROM note");
  return found.next() ? NoteSummary{found.text(0), found.integer(1), found.integer(2)}
                      : NoteSummary{};
}

std::optional<std::string> Index::improved_description(const std::string& path) const {
  Statement found =
      store_.query("SELECT description FROM improved WHERE path = ?", {Verbatim{path}});
  return found.next() ? std::optional(found.text(0)) : std::nullopt;
}

void Index::set_note(const NoteSummary& summary, const Descriptions& improved) const {
  together([&] {
    store_.run("DELETE FROM note");
    store_.run("INSERT INTO note VALUES(?, ?, ?)",
               {Verbatim{summary.stamp}, summary.files, summary.tokens});
    store_.run("DELETE FROM improved");
    Statement put = store_.prepare("INSERT INTO improved VALUES(?, ?)");
    for (const auto& [path, description] : improved) {
      put.run({Verbatim{path}, description});
    }
  });
}

void Index::restamp_note(std::string_view from, std::string_view to) const {
  store_.run("UPDATE note SET stamp = ? WHERE stamp = ?", {Verbatim{to}, Verbatim{from}});
}

TrackedFiles Index::tracked_files() const {
  const std::string both = fact("tracked");
  const size_t end = both.find('\n');
  return {both.substr(0, end), both.substr(end + 1)};
}

void Index::set_tracked_files(const TrackedFiles& tracked) const {
  set_fact("tracked", tracked.question + "\n" + tracked.paths);
}

std::string Index::fact(std::string_view name) const {
  Statement found = store_.query("SELECT value FROM facts WHERE name = ?", {Verbatim{name}});
  return found.next() ? found.text(0) : "";
}

void Index::set_fact(std::string_view name, std::string_view value) const {
  if (fact(name) != value) {
    store_.run("REPLACE INTO facts VALUES(?, ?)", {Verbatim{name}, Verbatim{value}});
  }
}

} // namespace wolf::anatomy
