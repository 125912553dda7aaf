#include "modules/context/trim/kept.hpp"

#include "util/text/colours.hpp"
#include "util/text/hash.hpp"

#include <algorithm>
#include <map>

namespace wolf::trim {
namespace {

constexpr size_t id_length = 12;

// The text comes last, so that no other query reads it.
constexpr std::string_view schema = R"(
  CREATE TABLE parts (session TEXT NOT NULL, call TEXT NOT NULL, field TEXT NOT NULL,
    stub TEXT NOT NULL, time INTEGER NOT NULL, id TEXT NOT NULL, bytes INTEGER NOT NULL,
    text TEXT NOT NULL, UNIQUE (session, call, field));
  CREATE INDEX parts_by_id ON parts (id))";

void set_text(Texts& texts, const std::string& field, const std::string& text) {
  if (field.empty()) {
    texts.result = text;
  } else {
    texts.input[field] = text;
  }
}

bool holds_other_text(const Texts& texts, const std::string& field, const std::string& stub) {
  return field.empty() ? texts.result.value_or(stub) != stub
                       : texts.input.contains(field) && texts.input.at(field) != stub;
}

} // namespace

Kept::Kept(const Host& host) : host_(host), store_(host.store(StoreKind::record, {schema})) {}

void Kept::keep(std::string_view session, const std::vector<Part>& batch, int64_t now) const {
  store_.transaction([&] {
    Statement insert = store_.prepare("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
    for (const Part& part : batch) {
      // As prose, since a write may be that of a note. A colour would hide a secret from the
      // filter.
      const std::string safe = host_.redact(text::without_colours(part.text));
      const std::string id = text::content_hash(safe).substr(0, id_length);
      insert.run({Verbatim{session}, Verbatim{part.call}, Verbatim{part.field},
                  Verbatim{stub_for(part, id)}, now, Verbatim{id}, safe.size(), Verbatim{safe}});
    }
    store_.run("DELETE FROM parts WHERE rowid IN (SELECT place FROM (SELECT rowid AS place, "
               "sum(bytes) OVER (ORDER BY rowid DESC) AS total FROM parts) WHERE total > ?)",
               {host_.config()["keep_mb"].integer() << 20U});
  });
}

void Kept::apply(std::string_view session, Conversation& conversation, Stubs& stubs) const {
  std::map<std::string_view, Call*> calls;
  for (Call& call : conversation.calls) {
    calls[call.id] = &call;
  }
  for (Statement row = store_.query("SELECT call, field, stub, time FROM parts WHERE session = ?",
                                    {Verbatim{session}});
       row.next();) {
    const auto found = calls.find(row.view(0));
    const std::string field = row.text(1);
    const std::string stub = row.text(2);
    if (found != calls.end() && holds_other_text(found->second->texts, field, stub)) {
      set_text(found->second->texts, field, stub);
      set_text(stubs.calls[row.text(0)], field, stub);
      stubs.time = std::max(stubs.time, row.integer(3));
    }
  }
}

std::optional<std::string> Kept::find(std::string_view id) const {
  Statement row = store_.query("SELECT text FROM parts WHERE id = ?", {Verbatim{id}});
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

void Kept::forget(std::string_view session) const {
  store_.run("PRAGMA secure_delete = ON");
  store_.run("DELETE FROM parts WHERE session = ?", {Verbatim{session}});
}

} // namespace wolf::trim
