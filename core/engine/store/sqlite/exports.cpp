#include "engine/store/sqlite.hpp"

extern "C" [[gnu::visibility("default")]] const wolf::Sqlite openwolf_sqlite = {
    sqlite3_backup_finish, sqlite3_backup_init,   sqlite3_backup_step, sqlite3_bind_blob64,
    sqlite3_bind_double,   sqlite3_bind_int64,    sqlite3_bind_null,   sqlite3_bind_text64,
    sqlite3_busy_handler,  sqlite3_close,         sqlite3_close_v2,    sqlite3_column_blob,
    sqlite3_column_bytes,  sqlite3_column_double, sqlite3_column_int,  sqlite3_column_int64,
    sqlite3_column_type,   sqlite3_config,        sqlite3_db_config,   sqlite3_db_handle,
    sqlite3_errcode,       sqlite3_errmsg,        sqlite3_errstr,      sqlite3_exec,
    sqlite3_file_control,  sqlite3_finalize,      sqlite3_open_v2,     sqlite3_prepare_v2,
    sqlite3_reset,         sqlite3_step,          sqlite3_vfs_find};
