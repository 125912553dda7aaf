/* Each plugin's own SQLite databases. */
#ifndef OPENWOLF_ABI_STORE_H
#define OPENWOLF_ABI_STORE_H

#include <openwolf/abi/base.h>

#define WOLF_STORE_ID "wolf.store/1"

typedef struct wolf_database wolf_database;
typedef struct wolf_statement wolf_statement;

enum {
  /* Can be made again: dropped when damaged, and held in memory when .wolf/ is read-only. Each git
   * worktree has its own. */
  WOLF_STORE_CACHE = 0,
  /* The only copy: set aside when damaged. */
  WOLF_STORE_RECORD = 1,
  /* A record for all of the user's projects, under ~/.openwolf/state/. It needs no project. */
  WOLF_STORE_USER = 2
};

enum {
  WOLF_VALUE_NULL = 0,
  WOLF_VALUE_INTEGER = 1,
  WOLF_VALUE_REAL = 2,
  WOLF_VALUE_TEXT = 3,     /* Goes through the privacy filter when it is bound. */
  WOLF_VALUE_VERBATIM = 4, /* Text that is bound as it is: a path, an id, or filtered already. */
  WOLF_VALUE_BLOB = 5      /* Bytes that are no text, in `text`. */
};

typedef struct wolf_value {
  uint32_t type;
  int64_t integer;
  double real;
  wolf_str text;
} wolf_value;

enum { WOLF_STEP_FAILED = -1, WOLF_STEP_DONE = 0, WOLF_STEP_ROW = 1 };

typedef struct wolf_store {
  uint32_t struct_size;

  /* `migrations` holds one SQL script for each schema version and only ever grows. The host runs
   * those that the file lacks, refuses a newer file, and closes the database after `destroy`.
   * `name` is empty for the plugin's main database, or a lower-case word for a further one. */
  wolf_database* (*open)(const wolf_host* host, wolf_str name, uint32_t kind,
                         const wolf_str* migrations, size_t count);

  /* The caller owns the statement and gives it to `finalize`. */
  wolf_statement* (*prepare)(const wolf_host* host, wolf_database* database, wolf_str sql);
  void (*finalize)(wolf_statement* statement);
  /* Rewinds the statement and copies `values` into its parameters. */
  bool (*bind)(const wolf_host* host, wolf_statement* statement, const wolf_value* values,
               size_t count);
  int32_t (*step)(const wolf_host* host, wolf_statement* statement);
  /* Counts from 0. Text lives until the next step. */
  wolf_value (*column)(wolf_statement* statement, uint32_t index);
} wolf_store;

#endif
