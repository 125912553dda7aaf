// SQLite is a library of its own, loaded at first use. Most hooks open no store, and would spend
// a fifteenth of their time on loading the math library that it needs.
#pragma once

#include <sqlite3.h>

namespace wolf {

// Add only at the end: a server that is running may load the library of a later install.
struct Sqlite {
  decltype(&sqlite3_backup_finish) backup_finish;
  decltype(&sqlite3_backup_init) backup_init;
  decltype(&sqlite3_backup_step) backup_step;
  decltype(&sqlite3_bind_blob64) bind_blob64;
  decltype(&sqlite3_bind_double) bind_double;
  decltype(&sqlite3_bind_int64) bind_int64;
  decltype(&sqlite3_bind_null) bind_null;
  decltype(&sqlite3_bind_text64) bind_text64;
  decltype(&sqlite3_busy_handler) busy_handler;
  decltype(&sqlite3_close) close;
  decltype(&sqlite3_close_v2) close_v2;
  decltype(&sqlite3_column_blob) column_blob;
  decltype(&sqlite3_column_bytes) column_bytes;
  decltype(&sqlite3_column_double) column_double;
  decltype(&sqlite3_column_int) column_int;
  decltype(&sqlite3_column_int64) column_int64;
  decltype(&sqlite3_column_type) column_type;
  decltype(&sqlite3_config) config;
  decltype(&sqlite3_db_config) db_config;
  decltype(&sqlite3_db_handle) db_handle;
  decltype(&sqlite3_errcode) errcode;
  decltype(&sqlite3_errmsg) errmsg;
  decltype(&sqlite3_errstr) errstr;
  decltype(&sqlite3_exec) exec;
  decltype(&sqlite3_file_control) file_control;
  decltype(&sqlite3_finalize) finalize;
  decltype(&sqlite3_open_v2) open_v2;
  decltype(&sqlite3_prepare_v2) prepare_v2;
  decltype(&sqlite3_reset) reset;
  decltype(&sqlite3_step) step;
  decltype(&sqlite3_vfs_find) vfs_find;
};

// Throws Error if the library is missing.
const Sqlite& sqlite();

} // namespace wolf
