#pragma once

#include "contracts/agent.hpp"
#include "contracts/recall.hpp"
#include "modules/recall/recall/pace.hpp"

#include <openwolf/host.hpp>

namespace wolf::recall {

struct Transcript {
  std::string agent;
  std::string session;
  std::string path;
};

// That folder's transcripts that the agents still hold, oldest first.
std::vector<Transcript> transcripts_under(const Host& host, const std::string& root,
                                          int64_t since = 0);

struct Conversation {
  int64_t id = 0;
  Transcript transcript;
  bool forgotten = false;
  std::string cursor;     // The adapter's, as JSON.
  int64_t generation = 0; // Changes when its turns are dropped.
  int64_t revision = 0;   // Rises over all conversations with every change.
  int64_t started = 0;
  int64_t ended = 0;
  int64_t turns = 0;
  int64_t bytes = 0;
};

struct Turn {
  int64_t line = 0;
  int64_t time = 0;
  std::string role;
  std::string text;
  std::string actions; // The commands that it ran and the files that it touched, one a line.
};

// What the agent still sees of a conversation.
struct Context {
  int64_t first_line = 0;
  std::string carried{};    // By the last compaction: its summary, and copies of earlier turns.
  bool is_reported = false; // By the transcript; otherwise it is inferred from a hook.
};

// What was said in past sessions, privacy-filtered. Agents delete their transcripts after a while,
// so this is a record, apart from the index. It also remembers which sessions were forgotten.
class Conversations {
public:
  explicit Conversations(const Host& host);

  const Store& store() const { return store_; }
  // Differs between two stores.
  std::string identity() const;
  IsOwn::Reply ownership() const;

  // `condition` follows WHERE.
  std::vector<Conversation> where(std::string_view condition,
                                  std::initializer_list<Value> parameters = {}) const;
  std::vector<Turn> turns_of(const Conversation& conversation, int64_t skipped = 0,
                             int64_t limit = -1) const;

  Context context_of(const Transcript& transcript) const;
  // Records that all turns so far have left the context.
  void empty_context(const Transcript& transcript) const;

  struct Progress {
    int64_t turns = 0;
    bool more = false;
    bool is_new = false;
  };
  // Takes in the next part of a transcript. Call it inside a transaction.
  Progress read_on(const Transcript& transcript) const;
  void forget(const Transcript& transcript) const;
  // Drops the oldest conversations beyond the retention settings, and counts them.
  int64_t expire() const;
  // Conversations that ended before this time are not kept.
  int64_t oldest_kept() const;

private:
  Conversation find(const Transcript& transcript) const;
  void save(Conversation& conversation) const;
  void save(const Conversation& conversation, const Context& context) const;
  void clear(Conversation& conversation) const;
  void add(Conversation& conversation, const std::vector<agent::Said>& entries) const;

  const Host& host_;
  Store store_;
};

} // namespace wolf::recall
