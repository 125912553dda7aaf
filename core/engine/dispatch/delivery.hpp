#pragma once

#include "contracts/host_topics.hpp"
#include "engine/dispatch/replies.hpp"
#include "engine/host/engine.hpp"
#include "util/platform/lock.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace wolf {

// Merges the modules' replies to one hook call into the answer that the agent gets, through the
// privacy filter. A denial wins; notes share a budget, and wait if this event cannot carry them.
class Delivery {
public:
  // `event` is the last of the call: it says what the answer can carry.
  Delivery(Engine& engine, const OwnedEvent& event, const ModuleReplies& replies);

  const std::string& notes() const { return notes_; }
  const std::string& denial() const { return denial_; }
  const std::optional<std::string>& replacement() const { return replacement_; }

  // Writes into the session log what the answer holds and what has to wait. Call it once the
  // answer is certain to go out.
  void book();

private:
  struct Entry {
    std::string key;
    std::variant<host::DeliveryRecord, host::Held, host::Released, host::Reset> data;
  };

  void merge_denials(const ModuleReplies& replies);
  void merge_replacements(const ModuleReplies& replies);
  void merge_notes(const ModuleReplies& replies);
  std::vector<Note> held_notes();
  std::vector<Note> fresh_notes(const ModuleReplies& replies, const std::vector<Note>& held);
  void hold(const std::vector<Note>& notes);
  void send(const Note& note);
  host::DeliveryRecord& add_entry(std::string_view channel, const std::string& module,
                                  std::string key, std::string_view sent);

  Engine& engine_;
  const OwnedEvent& event_;
  std::optional<platform::FileLock> lock_;
  std::string notes_;
  std::string denial_;
  std::optional<std::string> replacement_;
  std::vector<Entry> entries_;
};

} // namespace wolf
