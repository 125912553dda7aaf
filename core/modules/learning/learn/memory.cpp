#include "modules/learning/learn/memory.hpp"

#include "formats/citation.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <tuple>

namespace wolf::learn {
namespace {

// An item's scope is empty for a preference. For a rule it is where the project's .wolf/ was when
// the first was proposed, and part of what makes the id.
constexpr std::string_view schema = R"(
  CREATE TABLE items(id TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, text TEXT, forbid TEXT, source TEXT, time INTEGER);
  CREATE TABLE progress(conversation TEXT PRIMARY KEY, turns INTEGER NOT NULL, failures INTEGER NOT NULL);
  CREATE TABLE waiting_skills(skill TEXT NOT NULL))";

constexpr std::string_view rules_schema =
    "CREATE TABLE items(id TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, text TEXT, forbid TEXT, "
    "source TEXT, time INTEGER)";

// From here on, an item's time is when the user said it. A replaced preference has no text, and the
// time of the one that replaced it. `checks` are written as in cerebrum.md.
constexpr std::string_view with_replacing = R"(
  ALTER TABLE items ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE items ADD COLUMN checks TEXT;
  UPDATE progress SET failures = 0)";
constexpr std::string_view with_checks = "ALTER TABLE items ADD COLUMN checks TEXT";

std::string id_of(std::string_view text, const std::string& scope = "") {
  return (scope.empty() ? "p-" : "r-") +
         text::content_hash(scope + knowledge::folded(text)).substr(0, 8);
}

std::vector<Item> open_items(const Store& store, bool are_rules) {
  std::vector<Item> items;
  for (Statement row =
           store.query("SELECT id, text, forbid, source, time, checks FROM items WHERE (scope "
                       "!= '') = ? AND text NOT NULL ORDER BY time DESC, rowid DESC",
                       {are_rules});
       row.next();) {
    const std::string checks = row.is_null(5) && !row.view(2).empty()
                                   ? written(knowledge::Check{.pattern = row.text(2)})
                                   : row.text(5);
    const std::vector<std::string_view> lines = text::lines(checks);
    items.push_back({.id = row.text(0),
                     .text = row.text(1),
                     .forbid = row.text(2),
                     .checks = {lines.begin(), lines.end()},
                     .source = row.text(3),
                     .time = platform::iso_time(row.integer(4))});
  }
  return items;
}

} // namespace

bool Memory::exists() {
  return platform::is_file(platform::home_folder() + "/.openwolf/state/learn.db");
}

Memory::Memory(const Host& host)
    : host_(host), store_(host.store(StoreKind::user, {schema, with_replacing})) {}

std::vector<Item> Memory::preferences() const { return open_items(store_, false); }

Store Memory::rules() const {
  return host_.store(StoreKind::record, {rules_schema, with_checks}, "rules");
}

void Memory::hand_over_rules() const {
  const std::string scope = host_.notes().locate();
  bool has_any = false;
  for (Statement row = store_.query(
           "SELECT id, text, forbid, source, time FROM items WHERE scope = ? ORDER BY rowid",
           {Verbatim{scope}});
       row.next(); has_any = true) {
    rules().run("INSERT OR IGNORE INTO items VALUES(?, ?, nullif(?, ''), ?, ?, ?, NULL)",
                {Verbatim{row.view(0)}, Verbatim{scope}, Verbatim{row.view(1)},
                 Verbatim{row.view(2)}, Verbatim{row.view(3)}, row.integer(4)});
  }
  if (has_any) {
    store_.run("PRAGMA secure_delete = ON");
    store_.run("DELETE FROM items WHERE scope = ?", {Verbatim{scope}});
  }
}

std::vector<Item> Memory::proposed_rules() const {
  hand_over_rules();
  return open_items(rules(), true);
}

void Memory::close(std::string_view id) const {
  const Store store = id.starts_with("r-") ? rules() : store_;
  store.run("PRAGMA secure_delete = ON");
  store.run(
      "UPDATE items SET text = NULL, forbid = NULL, checks = NULL, source = NULL WHERE id = ?",
      {Verbatim{id}});
}

void Memory::forget(const ShownSession& conversation) const {
  for (const Store& store : {store_, rules()}) {
    store.run("PRAGMA secure_delete = ON");
    store.run("DELETE FROM items WHERE instr(source, ?) = 1",
              {Verbatim{origin_of(conversation) + ","}});
  }
}

Progress Memory::progress_in(const ShownSession& conversation) const {
  Statement row = store_.query("SELECT turns, failures FROM progress WHERE conversation = ?",
                               {Verbatim{origin_of(conversation)}});
  return row.next() ? Progress{row.integer(0), row.integer(1)} : Progress{};
}

void Memory::note_failure(const ShownSession& conversation) const {
  store_.run(
      "INSERT INTO progress VALUES(?, 0, 1) ON CONFLICT DO UPDATE SET failures = failures + 1",
      {Verbatim{origin_of(conversation)}});
}

void Memory::forget_failures() const { store_.run("UPDATE progress SET failures = 0"); }

void Memory::propose(const Quote& rule, std::vector<Learned>& learned) const {
  std::string scope = host_.notes().locate();
  for (Statement first = rules().query("SELECT scope FROM items LIMIT 1"); first.next();) {
    scope = first.text(0);
  }
  std::string forbid;
  std::string checks;
  for (const knowledge::Check& check : rule.checks) {
    forbid = forbid.empty() && check.kind == knowledge::CheckKind::literal ? check.pattern : forbid;
    checks += written(check) + "\n";
  }
  const std::string id = id_of(rule.text, scope);
  for (Statement row =
           rules().query("INSERT OR IGNORE INTO items VALUES(?, ?, ?, ?, ?, ?, ?) RETURNING 1",
                         {Verbatim{id}, Verbatim{scope}, rule.text, forbid, Verbatim{rule.source},
                          rule.time, checks});
       row.next();) {
    learned.push_back({"rule", id, rule.text});
  }
}

// Conversations are read from the newest back, so the older of two may well be found last.
void Memory::prefer(const std::vector<Quote>& quotes, std::vector<Learned>& learned) const {
  const std::vector<Item> before = preferences();
  for (const Quote& quote : quotes) {
    store_.run(
        "INSERT INTO items(id, scope, text, forbid, source, time) VALUES(?1, '', ?2, '', ?3, ?4) "
        "ON CONFLICT DO UPDATE SET (text, source, time, replaced) = (?2, ?3, ?4, 0) "
        "WHERE (text NOT NULL OR replaced) AND ?4 > time",
        {Verbatim{id_of(quote.text)}, quote.text, Verbatim{quote.source}, quote.time});
  }
  for (const Quote& quote : quotes) {
    for (const std::string& other : quote.contradicts) {
      store_.run(
          "WITH pair AS (SELECT rowid, time FROM items WHERE id IN (?, ?, ?) AND text NOT NULL) "
          "UPDATE items SET text = NULL, source = NULL, replaced = 1, time = (SELECT max(time) "
          "FROM pair) "
          "WHERE rowid = (SELECT rowid FROM pair ORDER BY time DESC, rowid DESC LIMIT 1 OFFSET 1)",
          {Verbatim{id_of(quote.text)}, Verbatim{other}, Verbatim{id_of(other)}});
    }
  }
  const std::vector<Item> after = preferences();
  for (const auto& [kind, items, others] :
       {std::tuple{"preference", &after, &before}, {"replaced preference", &before, &after}}) {
    for (const Item& item : *items) {
      if (std::ranges::count(*others, item.id, &Item::id) == 0) {
        learned.push_back({kind, item.id, item.text});
      }
    }
  }
}

std::vector<Learned> Memory::keep(const Batch& batch, const Lessons& lessons) const {
  // Before the progress: a pass that is killed in between only finds them again.
  hand_over_rules();
  std::vector<Learned> proposed;
  for (const Quote& rule : lessons.rules) {
    propose(rule, proposed);
  }
  std::vector<Learned> learned;
  store_.run("PRAGMA secure_delete = ON");
  store_.transaction([&] {
    prefer(lessons.preferences, learned);
    for (NewSkill skill : lessons.skills) {
      skill.description = host_.redact(skill.description);
      skill.body = host_.redact(skill.body);
      store_.run("INSERT INTO waiting_skills VALUES(?)", {Verbatim{to_wire(skill).dump()}});
    }
    for (const Stretch& stretch : batch.stretches()) {
      store_.run("INSERT OR REPLACE INTO progress VALUES(?, ?, 0)",
                 {Verbatim{origin_of(stretch.conversation)}, stretch.turns_read});
    }
  });
  learned.insert(learned.end(), proposed.begin(), proposed.end());
  return learned;
}

std::vector<std::pair<int64_t, NewSkill>> Memory::waiting_skills() const {
  std::vector<std::pair<int64_t, NewSkill>> skills;
  for (Statement row = store_.query("SELECT rowid, skill FROM waiting_skills ORDER BY rowid");
       row.next();) {
    skills.emplace_back(row.integer(0), from_wire<NewSkill>(Json::parse(row.view(1))));
  }
  return skills;
}

void Memory::drop_waiting_skill(int64_t row) const {
  store_.run("DELETE FROM waiting_skills WHERE rowid = ?", {row});
}

} // namespace wolf::learn
