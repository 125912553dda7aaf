// A connection whose file was set aside or deleted, and the new store of the same name.
#include "engine/store/database.hpp"
#include "engine/store/sqlite.hpp"
#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/platform/files.hpp"

using namespace wolf;

namespace {

bool run(const Database& database, const char* sql) {
  return sqlite().exec(database.handle(), sql, nullptr, nullptr, nullptr) == SQLITE_OK;
}

} // namespace

TEST_CASE("a store that was set aside leaves the journal of the new one alone",
          "[store][fault42]") {
  const test::Project project;
  const DatabaseOptions options{.path = project.path("ledger.db"),
                                .kind = StoreKind::record,
                                .migrations = {"CREATE TABLE calls (text)"}};
  const Database old(options);
  REQUIRE(run(old, "INSERT INTO calls VALUES ('of long ago')"));
  platform::rename_file(options.path, project.path("aside"));
  const std::string aside = project.read("aside");

  // More than its cache holds, so the journal is complete on disk as it is during a commit.
  const Database fresh(options);
  REQUIRE(run(fresh, "PRAGMA cache_size = 1; BEGIN; INSERT INTO calls VALUES (zeroblob(500000))"));
  const std::string journal = project.read("ledger.db-journal");
  REQUIRE(!journal.empty());

  run(old, "SELECT * FROM calls");
  CHECK_FALSE(run(old, "INSERT INTO calls VALUES ('too late')"));

  CHECK((project.read("aside") == aside));
  CHECK((project.read("ledger.db-journal") == journal));
  CHECK(run(fresh, "COMMIT"));
}
