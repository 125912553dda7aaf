#include "modules/output/originals.hpp"

namespace wolf::output {
namespace {

// The size comes before the text, so that summing it reads no text.
constexpr std::string_view schema =
    "CREATE TABLE originals (id TEXT NOT NULL UNIQUE, bytes INTEGER NOT NULL, text TEXT NOT NULL)";

} // namespace

Originals::Originals(const Host& host) : store_(host.store(StoreKind::record, {schema})) {}

void Originals::keep(std::string_view id, std::string_view text, int64_t capacity) const {
  // An original is wanted for minutes, which is not worth a hook's wait for the disk.
  store_.run("PRAGMA synchronous = OFF");
  store_.transaction([&] {
    store_.run("INSERT OR REPLACE INTO originals VALUES (?, ?, ?)",
               {Verbatim{id}, text.size(), Verbatim{text}});
    store_.run("DELETE FROM originals WHERE rowid IN (SELECT place FROM (SELECT rowid AS place, "
               "sum(bytes) OVER (ORDER BY rowid DESC) AS total FROM originals) WHERE total > ?)",
               {capacity});
  });
}

std::optional<std::string> Originals::find(std::string_view id) const {
  Statement row = store_.query("SELECT text FROM originals WHERE id = ?", {Verbatim{id}});
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

} // namespace wolf::output
