#include "modules/learn/memory.hpp"

#include "lib/knowledge/citation.hpp"
#include "lib/platform/clock.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/format.hpp"
#include "lib/text/hash.hpp"

namespace wolf::learn {
namespace {

// An item's scope is empty for a preference, and its project's .wolf/ for a rule.
constexpr std::string_view schema = R"(
  CREATE TABLE items(id TEXT NOT NULL UNIQUE, scope TEXT NOT NULL, text TEXT, forbid TEXT, source TEXT, time INTEGER);
  CREATE TABLE progress(conversation TEXT PRIMARY KEY, turns INTEGER NOT NULL, failures INTEGER NOT NULL);
  CREATE TABLE waiting_skills(skill TEXT NOT NULL))";

std::string origin_of(const Json& conversation) {
  return text::format("{} session {}", conversation["agent"].view(),
                      conversation["session"].view());
}

} // namespace

bool Memory::exists() {
  return platform::is_file(platform::home_folder() + "/.openwolf/state/learn.db");
}

Memory::Memory(const Host& host) : host_(host), store_(host.store(StoreKind::user, {schema})) {}

std::vector<Json> Memory::open_items(std::string_view scope) const {
  std::vector<Json> items;
  for (Statement row = store_.query("SELECT id, text, forbid, source, time FROM items WHERE scope "
                                    "= ? AND text NOT NULL ORDER BY rowid DESC",
                                    {Verbatim{scope}});
       row.next();) {
    items.push_back(Json::object({{"id", row.view(0)},
                                  {"text", row.view(1)},
                                  {"forbid", row.view(2)},
                                  {"source", row.view(3)},
                                  {"time", platform::iso_time(row.integer(4))}}));
  }
  return items;
}

std::vector<Json> Memory::preferences() const { return open_items(""); }

std::vector<Json> Memory::proposed_rules() const { return open_items(host_.notes().locate()); }

void Memory::close(std::string_view id) const {
  store_.run("PRAGMA secure_delete = ON");
  store_.run("UPDATE items SET text = NULL, forbid = NULL, source = NULL WHERE id = ?",
             {Verbatim{id}});
}

void Memory::forget(const Json& conversation) const {
  store_.run("PRAGMA secure_delete = ON");
  store_.run("DELETE FROM items WHERE instr(source, ?) = 1",
             {Verbatim{origin_of(conversation) + ","}});
}

Progress Memory::progress_in(const Json& conversation) const {
  Statement row = store_.query("SELECT turns, failures FROM progress WHERE conversation = ?",
                               {Verbatim{origin_of(conversation)}});
  return row.next() ? Progress{row.integer(0), row.integer(1)} : Progress{};
}

void Memory::note_failure(const Json& conversation) const {
  store_.run(
      "INSERT INTO progress VALUES(?, 0, 1) ON CONFLICT DO UPDATE SET failures = failures + 1",
      {Verbatim{origin_of(conversation)}});
}

std::vector<Json> Memory::keep(const Json& conversation, const Lessons& lessons,
                               int64_t turns_read) const {
  const std::string origin = origin_of(conversation);
  std::vector<Json> added;
  const auto add = [&](const Quote& quote, const std::string& scope) {
    const std::string id = (scope.empty() ? "p-" : "r-") +
                           text::content_hash(scope + knowledge::folded(quote.text)).substr(0, 8);
    for (Statement row = store_.query(
             "INSERT OR IGNORE INTO items VALUES(?, ?, ?, ?, ?, ?) RETURNING 1",
             {Verbatim{id}, Verbatim{scope}, quote.text, quote.forbid,
              Verbatim{text::format("{}, line {}", origin, quote.line)}, platform::now_ms()});
         row.next();) {
      added.push_back(Json::object(
          {{"kind", scope.empty() ? "preference" : "rule"}, {"id", id}, {"text", quote.text}}));
    }
  };
  store_.transaction([&] {
    std::ranges::for_each(lessons.preferences, [&](const Quote& quote) { add(quote, ""); });
    std::ranges::for_each(lessons.rules,
                          [&](const Quote& quote) { add(quote, host_.notes().locate()); });
    for (const Json& skill : lessons.skills) {
      const Json filtered =
          Json::object({{"name", skill["name"].view()},
                        {"description", host_.redact(skill["description"].view())},
                        {"body", host_.redact(skill["body"].view())},
                        {"source", origin}});
      store_.run("INSERT INTO waiting_skills VALUES(?)", {Verbatim{filtered.dump()}});
    }
    store_.run("INSERT OR REPLACE INTO progress VALUES(?, ?, 0)",
               {Verbatim{origin_of(conversation)}, turns_read});
  });
  return added;
}

std::vector<std::pair<int64_t, Json>> Memory::waiting_skills() const {
  std::vector<std::pair<int64_t, Json>> skills;
  for (Statement row = store_.query("SELECT rowid, skill FROM waiting_skills ORDER BY rowid");
       row.next();) {
    skills.emplace_back(row.integer(0), Json::parse(row.view(1)));
  }
  return skills;
}

void Memory::drop_waiting_skill(int64_t row) const {
  store_.run("DELETE FROM waiting_skills WHERE rowid = ?", {row});
}

} // namespace wolf::learn
