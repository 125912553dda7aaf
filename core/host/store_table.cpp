#include "host/tables.hpp"

#include "lib/platform/paths.hpp"
#include "store/database.hpp"

#include <sqlite3.h>

namespace wolf {
namespace {

sqlite3_stmt* native(wolf_statement* statement) {
  return reinterpret_cast<sqlite3_stmt*>(statement);
}

void open_database(Plugin& plugin, DatabaseOptions options) {
  Engine& engine = plugin.engine();
  const std::string folder = engine.project().state_path();
  if (engine.can_write_state()) {
    // SQLite is told to follow no link, and .wolf itself may be one.
    options.path = platform::real_path(folder) + "/" + plugin.manifest().name + ".db";
  } else if (options.kind == StoreKind::record) {
    throw Error(folder + " cannot be written; check its permissions");
  }
  options.patience_ms = engine.patience_ms();
  plugin.database = std::make_unique<Database>(std::move(options));
  if (const std::string& aside = plugin.database->set_aside(); !aside.empty()) {
    engine.report(plugin.manifest().name, FaultKind::error,
                  "its store was damaged and has been set aside as " + aside);
  }
}

wolf_database* open(const wolf_host* host, uint32_t kind, const wolf_str* migrations,
                    size_t count) {
  const bool opened = serve(host, [&](Plugin& plugin) {
    if (!plugin.database) {
      DatabaseOptions options;
      options.kind = static_cast<StoreKind>(kind);
      for (size_t index = 0; index < count; ++index) {
        options.migrations.emplace_back(abi::view(migrations[index]));
      }
      open_database(plugin, std::move(options));
    }
  });
  return opened ? reinterpret_cast<wolf_database*>(Plugin::of(host).database.get()) : nullptr;
}

wolf_statement* prepare(const wolf_host* host, wolf_database* handle, wolf_str sql) {
  sqlite3_stmt* statement = nullptr;
  serve(host, [&](Plugin& /*plugin*/) {
    auto* database = reinterpret_cast<Database*>(handle);
    if (sqlite3_prepare_v2(database->handle(), sql.data, static_cast<int>(sql.size), &statement,
                           nullptr) != SQLITE_OK) {
      database->fail();
    }
  });
  return reinterpret_cast<wolf_statement*>(statement);
}

int bind_value(Engine& engine, sqlite3_stmt* statement, int index, const wolf_value& value) {
  const auto bind_text = [&](std::string_view text) {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(),
                               SQLITE_TRANSIENT, SQLITE_UTF8);
  };
  switch (value.type) {
  case WOLF_VALUE_INTEGER:
    return sqlite3_bind_int64(statement, index, value.integer);
  case WOLF_VALUE_REAL:
    return sqlite3_bind_double(statement, index, value.real);
  case WOLF_VALUE_TEXT:
    return bind_text(engine.redact(abi::view(value.text)));
  case WOLF_VALUE_VERBATIM:
    return bind_text(abi::view(value.text));
  default:
    return sqlite3_bind_null(statement, index);
  }
}

bool bind(const wolf_host* host, wolf_statement* statement, const wolf_value* values,
          size_t count) {
  return serve(host, [&](Plugin& plugin) {
    sqlite3_reset(native(statement));
    for (size_t index = 0; index < count; ++index) {
      if (bind_value(plugin.engine(), native(statement), static_cast<int>(index) + 1,
                     values[index]) != SQLITE_OK) {
        plugin.database->fail();
      }
    }
  });
}

int32_t step(const wolf_host* host, wolf_statement* statement) {
  const int outcome = sqlite3_step(native(statement));
  if (outcome == SQLITE_ROW || outcome == SQLITE_DONE) {
    return outcome == SQLITE_ROW ? WOLF_STEP_ROW : WOLF_STEP_DONE;
  }
  serve(host, [](Plugin& plugin) { plugin.database->fail(); });
  return WOLF_STEP_FAILED;
}

wolf_value column(wolf_statement* handle, uint32_t index) {
  sqlite3_stmt* statement = native(handle);
  const int at = static_cast<int>(index);
  const int type = sqlite3_column_type(statement, at);
  if (type == SQLITE_NULL) {
    return {};
  }
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    return {static_cast<uint32_t>(type == SQLITE_INTEGER ? WOLF_VALUE_INTEGER : WOLF_VALUE_REAL),
            sqlite3_column_int64(statement, at),
            sqlite3_column_double(statement, at),
            {}};
  }
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, at));
  return {WOLF_VALUE_TEXT, 0, 0, {bytes, static_cast<size_t>(sqlite3_column_bytes(statement, at))}};
}

void finalize(wolf_statement* statement) { sqlite3_finalize(native(statement)); }

} // namespace

const wolf_store& store_table() {
  static constexpr wolf_store table{
      sizeof(wolf_store), open, prepare, finalize, bind, step, column};
  return table;
}

} // namespace wolf
