#include "modules/bugs/lookup.hpp"

#include "modules/bugs/signature.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::bugs {
namespace {

constexpr size_t most_fixes = 2;
constexpr size_t searched_at_each_end = 32 * 1024;
constexpr std::string_view schema =
    "CREATE TABLE compiled (stamp TEXT NOT NULL);"
    "CREATE TABLE signatures (gist TEXT NOT NULL, bug TEXT NOT NULL, note TEXT NOT NULL)";

std::string note_on(const knowledge::Bug& bug) {
  return text::format("This error is in the project's bug log ({}{}).{} Fix: {}",
                      bug.id.empty() ? "" : text::shortened(bug.id, 40) + ", ", bug.citation,
                      bug.cause.empty() ? "" : " Cause: " + text::shortened(bug.cause, 200) + " —",
                      text::shortened(bug.fix, 300));
}

Store current_signatures(const Host& host) {
  // The number goes up when the same log would give other rows.
  const std::string stamp = "2 " + host.notes().stamp(knowledge::buglog_file) + " " +
                            host.notes().stamp(knowledge::buglog_archive_file);
  const Store store = host.store(StoreKind::cache, {schema});
  if (store.query("SELECT 1 FROM compiled WHERE stamp = ?", {Verbatim{stamp}}).next()) {
    return store;
  }
  std::vector<knowledge::Bug> bugs = load_bugs(host).bugs;
  std::erase_if(bugs, [](const knowledge::Bug& bug) { return bug.guessed || bug.fix.empty(); });
  store.transaction([&] {
    store.run("DELETE FROM compiled");
    store.run("DELETE FROM signatures");
    store.run("INSERT INTO compiled VALUES (?)", {Verbatim{stamp}});
    Statement insert = store.prepare("INSERT INTO signatures VALUES (?, ?, ?)");
    for (const knowledge::Bug& bug : bugs) {
      for (const std::string& gist : signatures_of(bug.message)) {
        insert.run({Verbatim{gist}, Verbatim{bug.citation}, Verbatim{note_on(bug)}});
      }
    }
  });
  return store;
}

} // namespace

void offer_known_fix(const Host& host, std::string_view output, Reply& reply) {
  std::string gist = gist_of(output.substr(0, searched_at_each_end));
  if (output.size() > searched_at_each_end) {
    gist += gist_of(output.substr(output.size() - searched_at_each_end));
  }
  std::vector<std::string> told;
  Statement rows =
      current_signatures(host).query("SELECT gist, bug, note FROM signatures ORDER BY rowid");
  while (told.size() < most_fixes && rows.next()) {
    if (text::contains(gist, rows.view(0)) && std::ranges::count(told, rows.view(1)) == 0) {
      told.push_back(rows.text(1));
      reply.note(rows.view(2), {.priority = 70, .once = told.back()});
    }
  }
}

} // namespace wolf::bugs
