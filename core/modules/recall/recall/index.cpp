#include "modules/recall/recall/index.hpp"

#include "formats/citation.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::recall {
namespace {

// FTS5 keeps the postings alone. Its bm25() reads each match's length from a table, which is too
// slow for a word that 20,000 entries hold; ranking.cpp scores the best candidates instead. And
// fts5vocab reads all postings of a term to count them, so the vocabulary is a table of our own.
constexpr std::string_view schema = R"(
  DROP TABLE IF EXISTS vocabulary; DROP TABLE IF EXISTS postings; DROP TABLE IF EXISTS stemmed;
  DROP TABLE IF EXISTS folded; DROP TABLE IF EXISTS sources; DROP TABLE IF EXISTS entries;
  DROP TABLE IF EXISTS totals; DROP TABLE IF EXISTS languages;
  CREATE TABLE sources(id INTEGER PRIMARY KEY, key TEXT UNIQUE, file, agent, session, stamp, turns,
                       damage);
  CREATE TABLE entries(row INTEGER PRIMARY KEY, terms, context, digest, id, line, role, time, text);
  CREATE INDEX entries_by_id ON entries(substr(id, 3));
  CREATE TABLE languages(name PRIMARY KEY);
  CREATE TABLE totals(entries, bytes, archive, revision);
  INSERT INTO totals VALUES(0, 0, '', 0);
  CREATE VIRTUAL TABLE postings USING fts5(terms, context, content = entries, content_rowid = row,
                                           tokenize = ascii, detail = none, columnsize = 0);
  CREATE TABLE vocabulary(term PRIMARY KEY, entries) WITHOUT ROWID;
  CREATE VIRTUAL TABLE folded USING fts3tokenize(unicode61, "remove_diacritics=2");
)";

Source read_source(const Statement& row) {
  return {row.integer(0), row.text(1), row.text(2),    row.text(3),
          row.text(4),    row.text(5), row.integer(6), row.text(7)};
}

std::string digest_of(const Entry& entry) {
  return text::content_hash(text::format("{}\n{}\n{}\n{}", static_cast<int>(entry.kind),
                                         entry.context, entry.searched, entry.text));
}

} // namespace

// The number of steps is the index's version, and an older index is made again. Add an empty step
// when the schema changes, or when the same note would give other entries.
Index::Index(const Host& host) : store_(host.store(StoreKind::cache, {"", "", "", "", schema})) {}

Source Index::source(std::string_view key) const {
  Statement row = store_.query("SELECT * FROM sources WHERE key = ?", {Verbatim{key}});
  return row.next() ? read_source(row) : Source{.key = std::string(key)};
}

std::vector<Source> Index::sources_starting(std::string_view prefix) const {
  std::vector<Source> sources;
  for (Statement rows =
           store_.query("SELECT * FROM sources WHERE key >= ?1 AND key < ?1 || char(0x10FFFF)",
                        {Verbatim{prefix}});
       rows.next();) {
    sources.push_back(read_source(rows));
  }
  return sources;
}

void Index::save(Source& source) const {
  for (Statement saved = store_.query(
           "REPLACE INTO sources VALUES(nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) RETURNING id",
           {source.id, Verbatim{source.key}, Verbatim{source.file}, Verbatim{source.agent},
            Verbatim{source.session}, Verbatim{source.stamp}, source.turns, source.damage});
       saved.next();) {
    source.id = saved.integer(0);
  }
}

void Index::remove(const Source& source) {
  for (const Kind kind : all_kinds) {
    erase(first_row(kind, source.id), last_row(kind, source.id));
  }
  store_.run("DELETE FROM sources WHERE id = ?", {source.id});
}

void Index::count_terms(Row first, Row last, int64_t change) const {
  std::unordered_map<std::string, std::pair<int64_t, Row>> counts; // With the last row counted.
  for (Statement rows = store_.query(
           "SELECT row, terms || context FROM entries WHERE row BETWEEN ? AND ? AND terms != ''",
           {first, last});
       rows.next();) {
    const Row row = rows.integer(0);
    for_each_term(rows.view(1), [&](std::string_view term, char /*mark*/) {
      auto& [count, counted] = counts[std::string(term)];
      count += std::exchange(counted, row) == row ? 0 : change;
    });
  }
  if (counts.empty()) {
    return;
  }
  Statement add = store_.prepare(
      "INSERT INTO vocabulary VALUES(?1, ?2) ON CONFLICT DO UPDATE SET entries = entries + ?2");
  Statement drop = store_.prepare("DELETE FROM vocabulary WHERE term = ? AND entries = 0");
  for (const auto& [term, count] : counts) {
    add.run({Verbatim{term}, count.first});
    if (change < 0) {
      drop.run({Verbatim{term}});
    }
  }
}

void Index::erase(Row first, Row last) const {
  count_terms(first, last, -1);
  for (const std::string_view sql :
       {"INSERT INTO postings(postings, rowid, terms, context) SELECT 'delete', row, terms, context"
        " FROM entries WHERE row BETWEEN ? AND ? AND terms != ''",
        "UPDATE totals SET (entries, bytes) = (SELECT entries - count(*), bytes -"
        " total(length(terms)) FROM entries WHERE row BETWEEN ? AND ? AND terms != '')",
        "DELETE FROM entries WHERE row BETWEEN ? AND ?"}) {
    store_.run(sql, {first, last});
  }
}

Row Index::next_row(Kind kind, int64_t source) const {
  Statement last = store_.query("SELECT max(row) FROM entries WHERE row BETWEEN ? AND ?",
                                {first_row(kind, source), last_row(kind, source)});
  last.next();
  return std::max(last.integer(0), first_row(kind, source)) + 1;
}

void Index::append(const Source& source, const std::vector<Entry>& entries) {
  Statement add = store_.prepare("INSERT INTO entries VALUES(?, ?, ?, ?, ?, ?, ?, ?, ?)");
  // Kind by kind, because FTS5 writes a segment whenever a row is lower than the one before.
  for (const Kind kind : all_kinds) {
    if (std::ranges::find(entries, kind, &Entry::kind) == entries.end()) {
      continue;
    }
    const Row first = next_row(kind, source.id);
    Row row = first;
    for (const Entry& entry : entries) {
      if (entry.kind == kind) {
        add.run({row++, Verbatim{stemmer_.terms_of(entry.searched)},
                 Verbatim{stemmer_.terms_of(entry.context)}, Verbatim{digest_of(entry)},
                 Verbatim{entry.id}, entry.line, Verbatim{entry.role}, entry.time,
                 Verbatim{entry.text}});
      }
    }
    for (const std::string_view sql :
         {"INSERT INTO postings(rowid, terms, context) SELECT row, terms, context FROM entries"
          " WHERE row BETWEEN ? AND ? AND terms != ''",
          "UPDATE totals SET (entries, bytes) = (SELECT entries + count(*), bytes +"
          " total(length(terms)) FROM entries WHERE row BETWEEN ? AND ? AND terms != '')"}) {
      store_.run(sql, {first, row - 1});
    }
    count_terms(first, row - 1, 1);
  }
}

void Index::replace(const Source& source, const std::vector<Entry>& entries) {
  struct Place {
    Row row;
    int64_t line;
  };
  std::unordered_map<std::string, std::vector<Place>> before;
  Statement rows = store_.prepare(
      "SELECT digest, row, line FROM entries WHERE row BETWEEN ? AND ? ORDER BY row DESC");
  for (const Kind kind : all_kinds) {
    for (rows.bind({first_row(kind, source.id), last_row(kind, source.id)}); rows.next();) {
      before[rows.text(0)].push_back({rows.integer(1), rows.integer(2)});
    }
  }
  std::vector<Entry> fresh;
  Statement move = store_.prepare("UPDATE entries SET line = ? WHERE row = ?");
  for (const Entry& entry : entries) {
    std::vector<Place>& places = before[digest_of(entry)];
    if (places.empty()) {
      fresh.push_back(entry);
      continue;
    }
    if (places.back().line != entry.line) {
      move.run({entry.line, places.back().row});
    }
    places.pop_back();
  }
  std::vector<Row> gone;
  for (const auto& [digest, places] : before) {
    std::ranges::transform(places, std::back_inserter(gone), &Place::row);
  }
  std::ranges::sort(gone);
  for (size_t first = 0, last = 0; last < gone.size(); ++last) {
    if (last + 1 == gone.size() || gone[last + 1] != gone[last] + 1) {
      erase(gone[std::exchange(first, last + 1)], gone[last]);
    }
  }
  append(source, fresh);
}

std::optional<Stored> Index::at(Row row) const {
  Statement found = store_.query("SELECT s.*, e.id, line, text, role, time FROM entries e, sources "
                                 "s WHERE row = ? AND s.id = ?",
                                 {row, source_of(row)});
  if (!found.next()) {
    return std::nullopt;
  }
  return Stored{row,
                found.text(8),
                found.integer(9),
                found.text(10),
                found.text(11),
                found.integer(12),
                read_source(found)};
}

std::vector<semantic::Text> Index::texts(Row after, int64_t limit) const {
  std::vector<semantic::Text> texts;
  for (Statement rows = store_.query(
           "SELECT row, text FROM entries WHERE row > ? AND terms != '' ORDER BY row LIMIT ?",
           {after, limit});
       rows.next();) {
    texts.push_back({.row = rows.integer(0), .text = rows.text(1)});
  }
  return texts;
}

std::vector<Stored> Index::cited(std::string_view typed) const {
  constexpr size_t digits = 6;
  std::string_view bare = text::trim(typed);
  bare.remove_suffix(bare.ends_with(']') ? 1 : 0);
  const std::string hex = text::lower(bare.substr(bare.size() - std::min(bare.size(), digits)));
  std::vector<Stored> found;
  for (Statement rows = store_.query(
           "SELECT row, id FROM entries WHERE substr(id, 3) = ? ORDER BY row", {Verbatim{hex}});
       rows.next();) {
    if (auto entry = knowledge::cites(typed, rows.view(1)) ? at(rows.integer(0)) : std::nullopt) {
      found.push_back(std::move(*entry));
    }
  }
  return found;
}

void Index::compact() const { store_.run("INSERT INTO postings(postings) VALUES('optimize')"); }

// SQLite keeps its read lock for as long as any statement is unfinished.
Snapshot::Snapshot(const Index& index) : reader_(index.store().query("SELECT 1 FROM totals")) {
  reader_.next();
  // A search reads most pages once, and memory that is new to the process costs more than a read.
  index.store().run("PRAGMA cache_size = 48");
}

} // namespace wolf::recall
