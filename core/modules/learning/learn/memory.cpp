#include "modules/learning/learn/memory.hpp"

#include "formats/citation.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"

#include <algorithm>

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

std::string origin_of(const ShownSession& conversation) {
  return text::format("{} session {}", conversation.agent, conversation.session);
}

} // namespace

bool Memory::exists() {
  return platform::is_file(platform::home_folder() + "/.openwolf/state/learn.db");
}

Memory::Memory(const Host& host) : host_(host), store_(host.store(StoreKind::user, {schema})) {}

static std::vector<Item> open_items(const Store& store, bool are_rules) {
  std::vector<Item> items;
  for (Statement row = store.query("SELECT id, text, forbid, source, time FROM items WHERE (scope "
                                   "!= '') = ? AND text NOT NULL ORDER BY rowid DESC",
                                   {are_rules});
       row.next();) {
    items.push_back({.id = row.text(0),
                     .text = row.text(1),
                     .forbid = row.text(2),
                     .source = row.text(3),
                     .time = platform::iso_time(row.integer(4))});
  }
  return items;
}

std::vector<Item> Memory::preferences() const { return open_items(store_, false); }

Store Memory::rules() const { return host_.store(StoreKind::record, {rules_schema}, "rules"); }

void Memory::hand_over_rules() const {
  const std::string scope = host_.notes().locate();
  bool has_any = false;
  for (Statement row = store_.query(
           "SELECT id, text, forbid, source, time FROM items WHERE scope = ? ORDER BY rowid",
           {Verbatim{scope}});
       row.next(); has_any = true) {
    rules().run("INSERT OR IGNORE INTO items VALUES(?, ?, nullif(?, ''), ?, ?, ?)",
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
  store.run("UPDATE items SET text = NULL, forbid = NULL, source = NULL WHERE id = ?",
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

std::vector<Json> Memory::keep(const ShownSession& conversation, const Lessons& lessons,
                               int64_t turns_read) const {
  const std::string origin = origin_of(conversation);
  std::vector<Json> added;
  const auto add = [&](const Quote& quote, const std::string& scope) {
    const std::string id = (scope.empty() ? "p-" : "r-") +
                           text::content_hash(scope + knowledge::folded(quote.text)).substr(0, 8);
    for (Statement row =
             (scope.empty() ? store_ : rules())
                 .query("INSERT OR IGNORE INTO items VALUES(?, ?, ?, ?, ?, ?) RETURNING 1",
                        {Verbatim{id}, Verbatim{scope}, quote.text, quote.forbid,
                         Verbatim{text::format("{}, line {}", origin, quote.line)},
                         platform::now_ms()});
         row.next();) {
      added.push_back(Json::object(
          {{"kind", scope.empty() ? "preference" : "rule"}, {"id", id}, {"text", quote.text}}));
    }
  };
  // Before the progress: a pass that is killed in between only finds them again.
  hand_over_rules();
  for (const Quote& quote : lessons.rules) {
    std::string scope = host_.notes().locate();
    for (Statement first = rules().query("SELECT scope FROM items LIMIT 1"); first.next();) {
      scope = first.text(0);
    }
    add(quote, scope);
  }
  const auto new_rules = std::ssize(added);
  store_.transaction([&] {
    std::ranges::for_each(lessons.preferences, [&](const Quote& quote) { add(quote, ""); });
    for (const NewSkill& skill : lessons.skills) {
      const NewSkill filtered{.name = skill.name,
                              .description = host_.redact(skill.description),
                              .body = host_.redact(skill.body),
                              .source = origin};
      store_.run("INSERT INTO waiting_skills VALUES(?)", {Verbatim{to_wire(filtered).dump()}});
    }
    store_.run("INSERT OR REPLACE INTO progress VALUES(?, ?, 0)",
               {Verbatim{origin_of(conversation)}, turns_read});
  });
  std::ranges::rotate(added, added.begin() + new_rules);
  return added;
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
