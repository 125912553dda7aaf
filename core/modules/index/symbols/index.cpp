#include "modules/index/symbols/index.hpp"

#include "modules/index/symbols/query.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace wolf::symbols {
namespace {

constexpr std::string_view schema = R"(
  CREATE TABLE files(id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT, language TEXT,
    symbols INTEGER, importance REAL, pagerank REAL, stem TEXT);
  CREATE INDEX stems ON files(stem);
  CREATE TABLE agreement(id INTEGER PRIMARY KEY, text TEXT);
  CREATE TABLE outlines(file INTEGER PRIMARY KEY, problem TEXT, definitions TEXT);
  CREATE TABLE imports(file INTEGER PRIMARY KEY, imports TEXT);
  CREATE TABLE keys(file INTEGER PRIMARY KEY, keys TEXT);
  CREATE TABLE names(key TEXT, file INTEGER, PRIMARY KEY(key, file)) WITHOUT ROWID;
  CREATE TABLE chores(chore INTEGER PRIMARY KEY);
  INSERT INTO chores VALUES(1), (2), (3);
)";

constexpr std::string_view references_schema = R"(
  CREATE TABLE facts(file INTEGER PRIMARY KEY, facts BLOB);
  CREATE TABLE mentions(file INTEGER PRIMARY KEY, hashes BLOB);
  CREATE TABLE removed(path TEXT, day INTEGER, language TEXT, names TEXT, facts BLOB, hashes BLOB);
  CREATE INDEX removed_from ON removed(path);
)";

constexpr int64_t ms_a_day = 86'400'000;

template <class Item, class Write>
void in_batches(const Store& store, const std::vector<Item>& items, size_t size, Write write) {
  for (size_t start = 0; start < items.size(); start += size) {
    store.transaction([&] {
      for (size_t index = start; index < std::min(items.size(), start + size); ++index) {
        write(items[index]);
      }
    });
  }
}

} // namespace

Index::Index(Host host) : store_(host.store(StoreKind::cache, {schema, references_schema})) {
  // A transaction that outgrows the cache locks readers out before its commit.
  store_.run("PRAGMA cache_size = -65536");
}

Statement& Index::bound(std::string_view sql, std::initializer_list<Value> parameters) const {
  auto known = statements_.find(sql);
  if (known == statements_.end()) {
    known = statements_.emplace(sql, store_.prepare(sql)).first;
  }
  known->second.bind(parameters);
  return known->second;
}

void Index::run(std::string_view sql, std::initializer_list<Value> parameters) const {
  bound(sql, parameters).next();
}

// Like every query here it steps to the end, which gives up the read lock.
std::string Index::text_of(std::string_view sql, int64_t file) const {
  std::string found;
  for (Statement& rows = bound(sql, {file}); rows.next();) {
    found = rows.text(0);
  }
  return found;
}

IndexedFiles Index::files_from(std::string_view sql,
                               std::initializer_list<Value> parameters) const {
  IndexedFiles files;
  for (Statement& rows = bound(sql, parameters); rows.next();) {
    files.push_back({rows.integer(0), rows.text(1), rows.text(2), rows.text(3), rows.integer(4),
                     rows.real(5), rows.real(6)});
  }
  return files;
}

int64_t Index::file_count() const {
  Statement count = store_.query("SELECT count(*) FROM files");
  return count.next() ? count.integer(0) : 0;
}

int64_t Index::symbol_count() const {
  Statement sum = store_.query("SELECT sum(symbols) FROM files");
  return sum.next() ? sum.integer(0) : 0;
}

IndexedFiles Index::files() const { return files_from("SELECT * FROM files ORDER BY path", {}); }

std::optional<IndexedFile> Index::file(const std::string& path) const {
  IndexedFiles found = files_from("SELECT * FROM files WHERE path = ?", {Verbatim{path}});
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

Source Index::source(const IndexedFile& file) const {
  Source source{.path = file.path, .stamp = file.stamp, .language = file.language};
  for (Statement& rows = bound("SELECT * FROM outlines WHERE file = ?", {file.id}); rows.next();) {
    source.problem = rows.text(1);
    source.definitions = unpack_definitions(rows.view(2));
  }
  return source;
}

std::vector<syntax::Import> Index::imports(const IndexedFile& file) const {
  return unpack_imports(text_of("SELECT imports FROM imports WHERE file = ?", file.id));
}

IndexedFiles Index::files_with_key(std::string_view key) const {
  return files_from("SELECT files.* FROM names JOIN files ON id = file WHERE key = ?",
                    {Verbatim{key}});
}

IndexedFiles Index::files_with_key_prefix(std::string_view prefix) const {
  const std::string end = std::string(prefix) + "\xFF"; // No UTF-8 text holds this byte.
  return files_from(
      "SELECT * FROM files WHERE id IN (SELECT file FROM names WHERE key >= ? AND key < ?)",
      {Verbatim{prefix}, Verbatim{end}});
}

IndexedFiles Index::files_with_stem(std::string_view stem) const {
  return files_from("SELECT * FROM files WHERE stem = ?", {Verbatim{stem}});
}

IndexedFiles Index::files_whose_keys(const std::function<bool(std::string_view)>& wanted) const {
  store_.run("PRAGMA cache_size = -2000"); // Fresh memory for pages read once would only be slower.
  IndexedFiles files;
  for (Statement rows = store_.query("SELECT file, keys FROM keys"); rows.next();) {
    if (wanted(rows.view(1))) {
      std::ranges::move(files_from("SELECT * FROM files WHERE id = ?", {rows.integer(0)}),
                        std::back_inserter(files));
    }
  }
  store_.run("PRAGMA cache_size = -65536");
  return files;
}

void Index::add(const Paths& paths) const {
  in_batches(store_, paths, 5000, [&](const std::string& path) {
    run("INSERT OR IGNORE INTO files VALUES(NULL, ?, '', '', 0, 0.0, 0.0, ?)",
        {Verbatim{path}, Verbatim{stem_of(path)}});
    set_due(Chore::rank, true);
  });
}

void Index::remove(const Paths& paths) const {
  in_batches(store_, paths, 100, [&](const std::string& path) {
    if (const std::optional<IndexedFile> known = file(path)) {
      note_removed(*known, {});
      replace_keys(known->id, {});
      run("DELETE FROM facts WHERE file = ?", {known->id});
      run("DELETE FROM mentions WHERE file = ?", {known->id});
      run("DELETE FROM keys WHERE file = ?", {known->id});
      run("DELETE FROM outlines WHERE file = ?", {known->id});
      run("DELETE FROM imports WHERE file = ?", {known->id});
      run("DELETE FROM files WHERE id = ?", {known->id});
      set_due(Chore::rank, true);
    }
  });
}

void Index::put(const std::vector<Source>& sources) const {
  in_batches(store_, sources, 500, [&](const Source& source) { put_one(source); });
}

void Index::put_one(const Source& source) const {
  const std::optional<IndexedFile> known = file(source.path);
  if (!known) {
    return;
  }
  note_removed(*known, source.definitions);
  run("REPLACE INTO facts VALUES(?, ?)", {known->id, Blob{source.facts.facts}});
  run("REPLACE INTO mentions VALUES(?, ?)", {known->id, Blob{source.facts.mentions}});
  run("UPDATE files SET stamp = ?, language = ?, symbols = ? WHERE id = ?",
      {Verbatim{source.stamp}, Verbatim{source.language}, source.definitions.size(), known->id});
  run("REPLACE INTO outlines VALUES(?, ?, ?)",
      {known->id, source.problem, Verbatim{pack(source.definitions)}});
  replace_keys(known->id, source.definitions);
  set_due(Chore::write_sidecars, true);
  run("DELETE FROM agreement WHERE id = 0", {});
  if (const std::string packed = pack(source.imports); packed != pack(imports(*known))) {
    run("REPLACE INTO imports VALUES(?, ?)", {known->id, Verbatim{packed}});
    set_due(Chore::rank, true);
  }
}

void Index::note_removed(const IndexedFile& file, const std::vector<Definition>& kept) const {
  if (file.symbols == 0) {
    return;
  }
  std::set<std::string> names;
  for (const Definition& each : kept) {
    names.insert(each.full_name());
  }
  std::string gone;
  for (const Definition& each : source(file).definitions) {
    if (each.kind != "section" && !names.contains(each.full_name())) {
      gone.append(each.name).append("\n");
    }
  }
  if (!gone.empty()) {
    run("INSERT INTO removed SELECT ?, ?, ?, ?, facts, hashes FROM facts JOIN mentions USING(file) "
        "WHERE file = ?",
        {Verbatim{file.path}, platform::now_ms() / ms_a_day, Verbatim{file.language},
         Verbatim{gone}, file.id});
  }
}

std::vector<Removal> Index::take_removed(const std::string& path) const {
  std::vector<Removal> removals;
  for (Statement& rows = bound("DELETE FROM removed WHERE path = ? RETURNING *", {Verbatim{path}});
       rows.next();) {
    const std::vector<std::string_view> names = text::lines(rows.view(3));
    removals.push_back({{.path = path, .language = rows.text(2)}, {names.begin(), names.end()}});
    removals.back().before.facts = {rows.text(4), rows.text(5)};
  }
  return removals;
}

void Index::forget_old_removals() const {
  run("DELETE FROM removed WHERE day < ?", {platform::now_ms() / ms_a_day - 1});
}

std::string Index::facts(const IndexedFile& file) const {
  return text_of("SELECT facts FROM facts WHERE file = ?", file.id);
}

std::unordered_map<int64_t, std::string> Index::mentions() const {
  store_.run("PRAGMA cache_size = -500"); // Fresh memory for pages read once would only be slower.
  std::unordered_map<int64_t, std::string> all;
  for (Statement rows = store_.query("SELECT file, hashes FROM mentions"); rows.next();) {
    all.emplace(rows.integer(0), rows.view(1));
  }
  return all;
}

void Index::replace_keys(int64_t file, const std::vector<Definition>& definitions) const {
  std::vector<std::string> keys;
  for (const Definition& definition : definitions) {
    keys.push_back(key_of(definition.name).append("\n"));
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  const std::string after = text::join(keys, "");
  const std::string before = text_of("SELECT keys FROM keys WHERE file = ?", file);
  if (after == before) {
    return;
  }
  for (const std::string_view key : text::lines(before)) {
    run("DELETE FROM names WHERE key = ? AND file = ?", {Verbatim{key}, file});
  }
  for (const std::string_view key : text::lines(after)) {
    run("INSERT OR IGNORE INTO names VALUES(?, ?)", {Verbatim{key}, file});
  }
  run("REPLACE INTO keys VALUES(?, ?)", {file, Verbatim{after}});
}

void Index::set_ranks(const IndexedFiles& files) const {
  in_batches(store_, files, 5000, [&](const IndexedFile& file) {
    run("UPDATE files SET importance = ?, pagerank = ? WHERE id = ?",
        {file.importance, file.pagerank, file.id});
  });
}

std::string Index::agreement() const {
  return text_of("SELECT text FROM agreement WHERE id = ?", 0);
}

void Index::set_agreement(std::string_view text) const {
  run("REPLACE INTO agreement VALUES(0, ?)", {Verbatim{text}});
}

std::string Index::checkout() const {
  return text_of("SELECT text FROM agreement WHERE id = ?", 1);
}

void Index::set_checkout(std::string_view text) const {
  run("REPLACE INTO agreement VALUES(1, ?)", {Verbatim{text}});
}

bool Index::is_due(Chore chore) const {
  return store_.query("SELECT 1 FROM chores WHERE chore = ?", {static_cast<int>(chore)}).next();
}

void Index::set_due(Chore chore, bool due) const {
  run(due ? "INSERT OR IGNORE INTO chores VALUES(?)" : "DELETE FROM chores WHERE chore = ?",
      {static_cast<int>(chore)});
}

} // namespace wolf::symbols
