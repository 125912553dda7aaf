// A conversation, as its session log tells it.
#pragma once

#include "contracts/host_topics.hpp"

#include <openwolf/host.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::handoff {

using Call = Logged<host::EventRecord>;

// A prompt with all that followed it, up to the next one that is more than assent.
struct Turn {
  std::string prompt{}; // Empty for what came before the first.
  std::string answer{};
  std::vector<Call> calls{};
  std::optional<std::string>
      branch{}; // Where it ended; none if no checkpoint has been saved since.
  int clears_ago = 0;
  int64_t time = 0; // Of the prompt.
};

using History = std::vector<Turn>;

enum class Detail : uint8_t { outcomes, every_call };

// Whether the user lets prompts and answers be kept.
bool keeps_words(const Host& host);

// The present session's own turns.
History own_history(const Host& host, Detail detail);
// The turns of the last few conversations that were cleared before the present one.
History cleared_history(const Host& host, std::string_view agent, Detail detail);
// What the next session would have, were the present one cleared now.
History as_cleared(History history);
// For a session that begins with a clear: finds the one that was cleared, and logs it. Says whether
// there was one that can be told from the others.
bool follow_cleared(const Host& host, std::string_view agent);

// The files that the call changed, but for the notes.
std::vector<host::EventRecord::File> changes_in(const Call& call);
bool changes_files(const Turn& turn);

} // namespace wolf::handoff
