#include "query.hpp"

#include <openwolf/abi.h>

#include <sqlite3.h>

extern "C" WOLF_EXPORT const char* openwolf_run_query(const wolf::opencode::Query* query) {
  constexpr int patience_ms = 200;
  sqlite3* database = nullptr;
  sqlite3_stmt* statement = nullptr;
  int outcome =
      sqlite3_open_v2(query->path, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, nullptr);
  if (outcome == SQLITE_OK) {
    sqlite3_busy_timeout(database, patience_ms);
    outcome = sqlite3_prepare_v2(database, query->sql, -1, &statement, nullptr);
  }
  for (int index = 0; outcome == SQLITE_OK && index < query->parameter_count; ++index) {
    outcome = sqlite3_bind_text(statement, index + 1, query->parameters[index], -1, SQLITE_STATIC);
  }
  while (outcome == SQLITE_OK && (outcome = sqlite3_step(statement)) == SQLITE_ROW) {
    const auto* text = static_cast<const char*>(sqlite3_column_blob(statement, 0));
    const auto size = static_cast<size_t>(sqlite3_column_bytes(statement, 0));
    query->on_row(query->context, text, size);
    outcome = SQLITE_OK;
  }
  sqlite3_finalize(statement);
  sqlite3_close(database);
  if (outcome == SQLITE_ERROR) {
    return "its tables are not those of OpenCode 1.19 or 2.2";
  }
  return outcome == SQLITE_DONE ? nullptr : sqlite3_errstr(outcome);
}
