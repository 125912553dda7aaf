#include "engine/host/tables.hpp"

#include "engine/project/dry_run.hpp"
#include "engine/project/locations.hpp"
#include "engine/store/database.hpp"
#include "engine/store/sqlite.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"

#include <algorithm>

namespace wolf {
namespace {

sqlite3_stmt* native(wolf_statement* statement) {
  return reinterpret_cast<sqlite3_stmt*>(statement);
}

[[noreturn]] void fail(Plugin& plugin, sqlite3_stmt* statement) {
  std::ranges::find(plugin.databases, sqlite().db_handle(statement), [](const auto& entry) {
    return entry.second->handle();
  })->second->fail();
}

// Empty for a store in memory.
std::string folder_for(Engine& engine, StoreKind kind) {
  std::string folder;
  if (kind == StoreKind::user) {
    folder = user_path("state");
    if (folder.empty()) {
      throw Error("HOME is not set, so there is no place for the user's own data");
    }
    if (!platform::try_make_private_folders(folder)) {
      platform::fail("create the folder", folder);
    }
    platform::make_folder_private(folder); // It holds what was learned about the user.
  } else if (kind == StoreKind::record) {
    folder = engine.project().private_path();
    if (is_dry_run() && !platform::is_folder(folder)) {
      return "";
    }
  } else if (const Project& project = engine.project(); engine.can_write_state()) {
    folder = project.local_path();
    if (project.is_borrowing()) {
      platform::make_folders(folder);
    }
  } else {
    return "";
  }
  // SQLite is told to follow no link, and .wolf itself may be one.
  return platform::real_path(folder);
}

Database& open_database(Plugin& plugin, std::string_view name, DatabaseOptions options) {
  if (!name.empty() && !is_plugin_name(name)) {
    throw Error("a store's name must be a lower-case word, not " + std::string(name));
  }
  const std::string file =
      plugin.manifest().name + (name.empty() ? "" : ".") + std::string(name) + ".db";
  const std::string key = (options.kind == StoreKind::user ? "~/" : "") + file;
  for (const auto& [known, database] : plugin.databases) {
    if (known == key) {
      return *database;
    }
  }
  Engine& engine = plugin.engine();
  const std::string folder = folder_for(engine, options.kind);
  options.path = folder.empty() ? "" : folder + "/" + file;
  options.is_read_only = options.kind == StoreKind::record && !folder.empty() &&
                         !(engine.can_write_state() && platform::is_writable(folder));
  constexpr int64_t background_patience_ms = 5000;
  options.patience_ms =
      std::max(engine.patience_ms(), engine.is_in_background ? background_patience_ms : 0);
  options.is_filtered = engine.is_filter_on();
  try {
    return *plugin.databases.emplace_back(key, std::make_unique<Database>(std::move(options)))
                .second;
  } catch (const NewerStore& error) {
    // The plugin may make do without it, and `status` should name it all the same.
    engine.report(plugin.manifest().name, FaultKind::error, error.what());
    throw;
  }
}

wolf_database* open_store(const wolf_host* host, wolf_str name, uint32_t kind,
                          const wolf_str* migrations, size_t count) {
  Database* database = nullptr;
  serve(host, [&](Plugin& plugin) {
    DatabaseOptions options;
    options.kind = static_cast<StoreKind>(kind);
    for (size_t index = 0; index < count; ++index) {
      options.migrations.emplace_back(abi::view(migrations[index]));
    }
    database = &open_database(plugin, abi::view(name), std::move(options));
  });
  return reinterpret_cast<wolf_database*>(database);
}

wolf_statement* prepare(const wolf_host* host, wolf_database* handle, wolf_str sql) {
  sqlite3_stmt* statement = nullptr;
  serve(host, [&](Plugin& /*plugin*/) {
    auto* database = reinterpret_cast<Database*>(handle);
    if (sqlite().prepare_v2(database->handle(), sql.data, static_cast<int>(sql.size), &statement,
                            nullptr) != SQLITE_OK) {
      database->fail();
    }
  });
  return reinterpret_cast<wolf_statement*>(statement);
}

int bind_value(Engine& engine, sqlite3_stmt* statement, int index, const wolf_value& value) {
  const auto bind_text = [&](std::string_view text) {
    return sqlite().bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(),
                                SQLITE_TRANSIENT, SQLITE_UTF8);
  };
  switch (value.type) {
  case WOLF_VALUE_INTEGER:
    return sqlite().bind_int64(statement, index, value.integer);
  case WOLF_VALUE_REAL:
    return sqlite().bind_double(statement, index, value.real);
  case WOLF_VALUE_TEXT:
    return bind_text(engine.redact(abi::view(value.text)));
  case WOLF_VALUE_VERBATIM:
    return bind_text(abi::view(value.text));
  case WOLF_VALUE_BLOB:
    return sqlite().bind_blob64(statement, index, value.text.size == 0 ? "" : value.text.data,
                                value.text.size, SQLITE_TRANSIENT);
  default:
    return sqlite().bind_null(statement, index);
  }
}

bool bind(const wolf_host* host, wolf_statement* statement, const wolf_value* values,
          size_t count) {
  return serve(host, [&](Plugin& plugin) {
    sqlite().reset(native(statement));
    for (size_t index = 0; index < count; ++index) {
      if (bind_value(plugin.engine(), native(statement), static_cast<int>(index) + 1,
                     values[index]) != SQLITE_OK) {
        fail(plugin, native(statement));
      }
    }
  });
}

int32_t step(const wolf_host* host, wolf_statement* statement) {
  const int outcome = sqlite().step(native(statement));
  if (outcome == SQLITE_ROW || outcome == SQLITE_DONE) {
    return outcome == SQLITE_ROW ? WOLF_STEP_ROW : WOLF_STEP_DONE;
  }
  serve(host, [&](Plugin& plugin) { fail(plugin, native(statement)); });
  return WOLF_STEP_FAILED;
}

wolf_value column(wolf_statement* handle, uint32_t index) {
  sqlite3_stmt* statement = native(handle);
  const int at = static_cast<int>(index);
  const int type = sqlite().column_type(statement, at);
  if (type == SQLITE_NULL) {
    return {};
  }
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    return {static_cast<uint32_t>(type == SQLITE_INTEGER ? WOLF_VALUE_INTEGER : WOLF_VALUE_REAL),
            sqlite().column_int64(statement, at),
            sqlite().column_double(statement, at),
            {}};
  }
  const wolf_str bytes{static_cast<const char*>(sqlite().column_blob(statement, at)),
                       static_cast<size_t>(sqlite().column_bytes(statement, at))};
  return {type == SQLITE_BLOB ? WOLF_VALUE_BLOB : WOLF_VALUE_TEXT, 0, 0, bytes};
}

void finalize(wolf_statement* statement) { sqlite().finalize(native(statement)); }

} // namespace

const wolf_store store_table{sizeof(wolf_store), open_store, prepare, finalize, bind, step, column};

} // namespace wolf
