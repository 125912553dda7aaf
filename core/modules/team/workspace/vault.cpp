#include "modules/team/workspace/vault.hpp"

#include "formats/cerebrum.hpp"
#include "formats/citation.hpp"
#include "util/platform/digests.hpp"
#include "util/platform/random.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <array>

namespace wolf::workspace {
namespace {

// A rejected entry keeps only its digest, by which it is refused when pushed again.
constexpr std::string_view schema = R"(
  CREATE TABLE tokens(name TEXT PRIMARY KEY, digest TEXT NOT NULL, read_only INTEGER NOT NULL);
  CREATE TABLE entries(id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, cite TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL, project TEXT, entry TEXT, uses INTEGER NOT NULL DEFAULT 0);
  CREATE VIRTUAL TABLE approved USING fts5(words, tokenize = 'porter unicode61'))";

// Chinese and Japanese have no spaces, so each character is a word, and a query a phrase of them.
std::string spaced(std::string_view text) {
  std::string words;
  for (size_t at = 0; at < text.size();) {
    const char32_t character = text::next_character(text, at);
    const bool stands_alone = character >= 0x3040 && character <= 0x9FFF;
    words += stands_alone ? " " : "";
    text::append_character(words, character);
    words += stands_alone ? " " : "";
  }
  return words;
}

// Each word is quoted, so that none is FTS5 syntax.
std::string any_of(std::string_view query) {
  std::vector<std::string> phrases;
  std::string line = text::one_line(text::prefix_within(query, 1000));
  std::ranges::replace(line, '\0', ' ');
  for (const std::string_view word : text::split(line, ' ')) {
    phrases.push_back('"' + text::replace_all(spaced(word), "\"", " ") + '"');
  }
  return text::join(phrases, " OR ");
}

std::vector<Json> entries_in(Statement rows) {
  std::vector<Json> entries;
  while (rows.next()) {
    entries.push_back(
        Json::parse(rows.view(0)).set("cite", rows.view(1)).set("uses", rows.integer(2)));
  }
  return entries;
}

// An id follows from the words, so it is the one that the entry had in the project that pushed it.
void retire_replaced(const Store& store, int64_t successor, const Json& entry) {
  const std::vector<std::string> ids = entry["replaces"].strings();
  std::vector<int64_t> replaced;
  for (Statement row = store.query("SELECT id, entry FROM entries WHERE project = ? AND id < ? AND "
                                   "state IN ('pending', 'approved')",
                                   {Verbatim{entry["project"].view()}, successor});
       !ids.empty() && row.next();) {
    const std::string markdown = "## Key Learnings\n\n" + Json::parse(row.view(1))["body"].string();
    const std::vector<knowledge::Entry> old = knowledge::read_cerebrum(markdown).entries;
    if (!old.empty() && std::ranges::count(ids, old.front().id) > 0) {
      replaced.push_back(row.integer(0));
    }
  }
  for (const int64_t id : replaced) {
    store.run("DELETE FROM approved WHERE rowid = ?", {id});
    store.run("UPDATE entries SET state = 'replaced' WHERE id = ?", {id});
  }
}

} // namespace

Vault::Vault(const Host& host) : host_(host), store_(host.store(StoreKind::user, {schema})) {}

std::string Vault::new_token(const Member& member) const {
  std::string token = "owp_" + platform::random_hex(48);
  store_.run(
      "INSERT OR REPLACE INTO tokens VALUES(?, ?, ?)",
      {Verbatim{member.name}, Verbatim{platform::sha256_of(token)}, member.read_only ? 1 : 0});
  return token;
}

bool Vault::revoke(std::string_view name) const {
  store_.run("DELETE FROM tokens WHERE name = ?", {Verbatim{name}});
  Statement changed = store_.query("SELECT changes()");
  return changed.next() && changed.integer(0) > 0;
}

std::vector<Member> Vault::members() const {
  std::vector<Member> members;
  for (Statement row = store_.query("SELECT name, read_only FROM tokens ORDER BY name");
       row.next();) {
    members.push_back({row.text(0), row.integer(1) != 0});
  }
  return members;
}

std::optional<Member> Vault::member_with(std::string_view token) const {
  Statement row = store_.query("SELECT name, read_only FROM tokens WHERE digest = ?",
                               {Verbatim{platform::sha256_of(token)}});
  return row.next() ? std::optional(Member{row.text(0), row.integer(1) != 0}) : std::nullopt;
}

int64_t Vault::offer(const std::vector<Json>& candidates, const Member& member) const {
  int64_t inserted = 0;
  store_.transaction([&] {
    for (const Json& candidate : candidates) {
      Json entry = Json::object({{"author", member.name}, {"tags", Json::array()}});
      for (const std::string_view key : {"type", "project", "title", "body"}) {
        entry.set(key, host_.redact(candidate[key].view()));
      }
      for (const std::string& tag : candidate["tags"].strings()) {
        entry.set("tags", entry["tags"].push(host_.redact(tag)));
      }
      const std::string digest = platform::sha256_of(knowledge::folded(entry["body"].view()));
      if (const std::vector<std::string> ids = candidate["replaces"].strings(); !ids.empty()) {
        entry.set("replaces", Json::array_of(ids));
        // A wording that is brought back waits for approval again.
        store_.run("DELETE FROM entries WHERE digest = ? AND state = 'replaced'",
                   {Verbatim{digest}});
      }
      // Six digits collide now and then, so the id is the first six of the digest that are free.
      for (size_t at = 0;
           at + 6 <= digest.size() &&
           !store_.query("SELECT 1 FROM entries WHERE digest = ?", {Verbatim{digest}}).next();
           ++at) {
        for (Statement row =
                 store_.query("INSERT OR IGNORE INTO entries(digest, cite, state, project, entry) "
                              "VALUES(?, ?, 'pending', ?, ?) RETURNING 1",
                              {Verbatim{digest}, Verbatim{"c-" + digest.substr(at, 6)},
                               Verbatim{entry["project"].view()}, Verbatim{entry.dump()}});
             row.next();) {
          ++inserted;
        }
      }
    }
  });
  return inserted;
}

std::vector<Json> Vault::pending() const {
  return entries_in(
      store_.query("SELECT entry, cite, uses FROM entries WHERE state = 'pending' ORDER BY id"));
}

void Vault::decide(const std::vector<std::string>& cites, bool approved) const {
  store_.transaction([&] {
    std::vector<std::pair<int64_t, Json>> successors;
    for (const std::string& typed : cites) {
      const std::string cite = "c-" + text::lower(typed.substr(typed.find('-') + 1));
      Statement row = store_.query(
          "SELECT id, entry FROM entries WHERE cite = ? AND state != 'rejected'", {Verbatim{cite}});
      if (!row.next()) {
        throw Error(text::format("there is no entry {}; `openwolf workspace pending` lists the ids",
                                 typed));
      }
      const int64_t id = row.integer(0);
      const Json entry = Json::parse(row.view(1));
      store_.run("DELETE FROM approved WHERE rowid = ?", {id});
      store_.run(approved ? "UPDATE entries SET state = 'approved' WHERE id = ?"
                          : "UPDATE entries SET state = 'rejected', entry = NULL WHERE id = ?",
                 {id});
      if (approved) {
        const std::string words =
            text::format("{} {} {}", entry["title"].view(), entry["body"].view(),
                         text::join(entry["tags"].strings(), " "));
        store_.run("INSERT INTO approved(rowid, words) VALUES(?, ?)",
                   {id, Verbatim{spaced(words)}});
        successors.emplace_back(id, entry);
      }
    }
    for (const auto& [id, entry] : successors) {
      retire_replaced(store_, id, entry);
    }
  });
}

std::vector<Json> Vault::approved(const Search& search) const {
  if (!search.cite.empty()) {
    return entries_in(store_.query("UPDATE entries SET uses = uses + 1 WHERE cite = ? AND state = "
                                   "'approved' RETURNING entry, cite, uses",
                                   {Verbatim{text::lower(search.cite)}}));
  }
  if (text::trim(search.words).empty()) {
    return entries_in(store_.query(
        "SELECT entry, cite, uses FROM entries WHERE state = 'approved' ORDER BY id DESC LIMIT ?",
        {search.limit}));
  }
  return entries_in(
      store_.query("SELECT entry, cite, uses FROM approved JOIN entries ON id = approved.rowid "
                   "WHERE approved MATCH ? "
                   "ORDER BY rank, project != ? LIMIT ?",
                   {Verbatim{any_of(search.words)}, Verbatim{search.project}, search.limit}));
}

} // namespace wolf::workspace
