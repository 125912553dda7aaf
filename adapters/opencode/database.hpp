// OpenCode's own SQLite database, which holds the sessions of all projects. It is only read.
//
// Version 1 has the tables `session`, `message` and `part`. Version 2 has `session_v2` and
// `session_message`; it copies the older sessions there, with their ids, and leaves the originals.
#pragma once

#include "adapters/opencode/sqlite/query.hpp"

#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::opencode {

std::string database_path();

class Database {
public:
  Database(std::string path, const std::string& plugin_folder);

  const std::string& path() const { return path_; }
  // The same, read so that SQLite makes and changes no file beside it.
  Database untouched() &&;
  // Each row must be one JSON object. A missing database has none.
  std::vector<Json> rows(const char* sql, const std::vector<std::string>& parameters = {}) const;
  bool has_table(std::string_view name) const;
  // Whether version 2's tables hold the latest of a session.
  bool is_version_2(const std::string& session) const;
  // Like `rows`, with two more tables. `any_session` has the `id`, `parent_id`, `directory` and
  // `time_updated` of both versions' sessions. `split_part` has the `message_id`, `ordinal` and
  // `data` of the texts and calls that version 2 keeps outside their reply's `content`.
  std::vector<Json> joined_rows(std::string_view sql,
                                const std::vector<std::string>& parameters = {}) const;

private:
  std::string path_;
  std::string address_; // What SQLite opens.
  RunQuery* run_query_ = nullptr;
  mutable std::optional<std::vector<std::string>> tables_;
};

} // namespace wolf::opencode
