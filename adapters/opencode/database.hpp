// OpenCode's own SQLite database, which holds the sessions of all projects. It is only read.
#pragma once

#include "adapters/opencode/sqlite/query.hpp"

#include <openwolf/json.hpp>

#include <string>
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

private:
  std::string path_;
  std::string address_; // What SQLite opens.
  RunQuery* run_query_ = nullptr;
};

} // namespace wolf::opencode
