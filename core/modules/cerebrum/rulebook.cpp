#include "modules/cerebrum/rulebook.hpp"

#include "modules/cerebrum/compile.hpp"
#include "modules/cerebrum/sources.hpp"

namespace wolf::cerebrum {
namespace {

// Raise it whenever the same files would compile to something else.
constexpr std::string_view compiler_version = "4";
constexpr std::string_view schema = "CREATE TABLE lists (key TEXT PRIMARY KEY, json TEXT NOT NULL)";

} // namespace

Rulebook::Rulebook(const Host& host) : host_(host) {
  // Taken before the files are read, so that an edit in between shows at the next hook.
  const std::string rules = host.notes().stamp(knowledge::cerebrum_file);
  const std::string bugs = host.notes().stamp(knowledge::buglog_file);
  if (rules.empty() && bugs.empty()) {
    compiled_.emplace();
    return;
  }
  stamp_ = std::string(compiler_version) + " " + rules + " " + bugs;
  try {
    store_ = host.store(StoreKind::cache, {schema});
    // Compiling is quicker than a long wait.
    store_->run("PRAGMA busy_timeout = 50");
    lookup_ = store_->prepare("SELECT (SELECT json FROM lists WHERE key = ?1) FROM lists "
                              "WHERE key = 'stamp' AND json = ?2");
  } catch (const Error&) {
    store_.reset();
  }
}

// Null if the store has no current answer.
Json Rulebook::stored(std::string_view key) {
  try {
    lookup_->bind({Verbatim{key}, Verbatim{stamp_}});
    Json found;
    while (lookup_->next()) {
      found = lookup_->is_null(0) ? Json::array() : Json::parse(lookup_->text(0));
    }
    return found;
  } catch (const Error&) {
    return {};
  }
}

Json Rulebook::list(const std::string& key) {
  if (!compiled_) {
    if (Json found = lookup_ ? stored(key) : Json(); found.is_array()) {
      return found;
    }
    compiled_ = compile(host_, load_cerebrum(host_), load_bugs(host_).authored);
  }
  const auto found = compiled_->find(key);
  return found == compiled_->end() ? Json::array() : found->second;
}

void Rulebook::save() const {
  if (!store_ || !compiled_) {
    return;
  }
  try {
    store_->transaction([&] {
      store_->run("DELETE FROM lists");
      Statement insert = store_->prepare("INSERT INTO lists VALUES (?, ?)");
      insert.run({"stamp", Verbatim{stamp_}});
      for (const auto& [key, list] : *compiled_) {
        insert.run({Verbatim{key}, Verbatim{list.dump()}});
      }
    });
  } catch (const Error&) {
    // Busy or read-only. Failing would void the reply; the next hook tries again.
  }
}

} // namespace wolf::cerebrum
