#pragma once

#include "contracts/fields.hpp"
#include "engine/session/log_blocks.hpp"
#include "util/platform/files.hpp"

#include <openwolf/session.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

// One session's records, in an append-only file. Each is one write of
//
//   \nTOPIC\tACTOR\tKEY\t[TIME,DATA]
//
// so parallel hooks need no lock to add one, a search parses only the lines that it wants, and a
// line torn by a kill spoils no other. Of a long log, a search reads only the blocks that may hold
// its records. SQLite would cost each hook 0.6 ms instead of 0.02.
class SessionLog {
public:
  enum class Mode : uint8_t { append, memory_only };

  SessionLog(const std::string& folder, std::string_view agent, std::string_view session,
             Mode mode);

  const std::string& path() const { return path_; }
  // False if what is appended will not be there for the next hook.
  bool is_durable() const { return static_cast<bool>(file_); }

  // Throws Error if the disk refuses the record.
  void append(std::string_view topic, std::string_view actor, std::string_view key,
              const Json& data);
  template <class Topic>
  void append(std::string_view actor, std::string_view key, const Topic& data) {
    append(Topic::topic, actor, key, to_wire(data));
  }

  // `actor` matters for Scope::context alone, which finds nothing from before a host::Reset. The
  // query's own agent and session are not used.
  std::vector<Record> find(const Query& query, std::string_view actor, bool last_only = false);
  std::optional<Record> last(const Query& query, std::string_view actor);

  static std::vector<SessionInfo> list(const std::string& folder);
  // With what is kept beside it.
  static void remove(const std::string& path);

private:
  // The positions at which an actor's context was last emptied, and last trimmed.
  struct Resets {
    uint64_t emptied = 0;
    uint64_t trimmed = 0;
  };

  std::string read(uint64_t offset, uint64_t size) const;
  LogBlocks::Reader reader() const;
  void catch_up();
  void sum_up_blocks();
  const std::string& block(uint64_t number);
  template <class Visit>
  void walk_back(std::string_view topic, const std::vector<LogBlocks::Mark>& marks, uint64_t after,
                 Visit visit);
  Resets resets_of(std::string_view actor);

  std::string path_;
  platform::Descriptor file_;
  LogBlocks blocks_;
  std::map<uint64_t, std::string> read_blocks_;
  uint64_t tail_start_ = 0; // Where the blocks ended when the log was first read.
  std::string tail_;
  bool loaded_ = false;
};

} // namespace wolf
