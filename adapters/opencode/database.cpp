#include "adapters/opencode/database.hpp"

#include "adapters/common/transcript/conversation.hpp"
#include "util/platform/files.hpp"
#include "util/platform/libraries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::opencode {

std::string database_path() {
  const std::string chosen = platform::environment("OPENCODE_DB");
  return platform::join_path(transcript::agent_folder("XDG_DATA_HOME", ".local/share") +
                                 "/opencode",
                             chosen.empty() ? "opencode.db" : chosen);
}

Database::Database(std::string path, const std::string& plugin_folder)
    : path_(std::move(path)), address_(path_) {
  if (!platform::is_file(path_)) {
    return;
  }
  const std::string library = plugin_folder + "/sqlite" + platform::library_suffix;
  try {
    run_query_ = reinterpret_cast<RunQuery*>(platform::load_symbol(library, "openwolf_run_query"));
  } catch (const Error&) {
    throw Error(text::format("cannot load {}; install openwolf again", library));
  }
}

// Even to read a database in WAL mode, SQLite makes its log and writes to the log's index.
Database Database::untouched() && {
  const std::string real = platform::real_path(path_);
  const std::string escaped =
      (real.starts_with('/') ? "" : "/") +
      text::replace_all(text::replace_all(text::replace_all(real, "%", "%25"), "?", "%3F"), "#",
                        "%23");
  if (platform::file_info(real + "-wal").value_or(platform::FileInfo()).size == 0) {
    address_ = text::format("file://{}?immutable=1", escaped);
  } else if (platform::is_file(real + "-shm")) {
    address_ = text::format("file://{}?readonly_shm=1", escaped);
  }
  return std::move(*this);
}

std::vector<Json> Database::rows(const char* sql,
                                 const std::vector<std::string>& parameters) const {
  std::vector<const char*> texts;
  texts.reserve(parameters.size());
  for (const std::string& parameter : parameters) {
    texts.push_back(parameter.c_str());
  }
  std::vector<Json> rows;
  const auto keep = [](void* context, const char* text, size_t size) noexcept {
    static_cast<std::vector<Json>*>(context)->push_back(transcript::object_in({text, size}));
  };
  const Query query{
      address_.c_str(), sql, texts.data(), static_cast<int>(texts.size()), &rows, keep};
  if (const char* failure = run_query_ != nullptr ? run_query_(&query) : nullptr) {
    throw Error(text::format("cannot read {}: {}", path_, failure));
  }
  return rows;
}

bool Database::has_table(std::string_view name) const {
  if (!tables_) {
    std::vector<std::string> names;
    for (const Json& table :
         rows("SELECT json_object('name', name) FROM sqlite_master WHERE type = 'table'")) {
      names.push_back(table["name"].string());
    }
    tables_ = std::move(names);
  }
  return std::ranges::find(*tables_, name) != tables_->end();
}

// A user may go back to version 1 with a session that was copied. While neither has added to it,
// the original counts, since only that has the usage of its summaries.
bool Database::is_version_2(const std::string& session) const {
  if (!has_table("session_v2") || !has_table("message")) {
    return has_table("session_v2");
  }
  return !rows(R"(
    SELECT '{}' WHERE (SELECT max(time_created) FROM session_message WHERE session_id = ?1) >
      (SELECT coalesce(max(time_created), 0) FROM message WHERE session_id = ?1))",
               {session})
              .empty();
}

std::vector<Json> Database::joined_rows(std::string_view sql,
                                        const std::vector<std::string>& parameters) const {
  std::vector<std::string> sessions;
  if (has_table("session_v2")) {
    sessions.emplace_back("SELECT id, parent_id, directory, time_updated FROM session_v2");
  }
  if (has_table("session") || sessions.empty()) {
    sessions.emplace_back("SELECT id, parent_id, directory, time_updated FROM session");
  }
  const std::string whole = text::format(
      "WITH any_session AS ({}), split_part(message_id, ordinal, data) AS (SELECT {}) {}",
      text::join(sessions, " UNION ALL "),
      has_table("session_part") ? "message_id, ordinal, data FROM session_part" : "0, 0, 0 WHERE 0",
      sql);
  return rows(whole.c_str(), parameters);
}

} // namespace wolf::opencode
