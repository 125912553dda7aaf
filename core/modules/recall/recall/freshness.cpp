#include "modules/recall/recall/freshness.hpp"

#include "contracts/host.hpp"
#include "modules/recall/recall/turn_sources.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::recall {

bool Freshness::holds_for(Row row) const {
  return kind_of(row) == Kind::turn
             ? has_conversations
             : std::ranges::find(notes.stale, source_of(row)) == notes.stale.end();
}

Freshness refresh(const Host& host, Index& index, const Pace& pace) {
  Freshness freshness{index_notes(host, index, pace)};
  std::optional<Conversations> conversations;
  try {
    conversations.emplace(host);
  } catch (const Error& error) {
    // As in a read-only .wolf/, whose notes can still be searched.
    freshness.notes.problems.push_back(
        text::format("past conversations are not searched: {}", error.what()));
    return freshness;
  }
  freshness.has_conversations = index_conversations(*conversations, index, pace);
  return freshness;
}

std::vector<std::string> refresh_and_warn(const Host& host, Index& index) {
  std::vector<std::string> problems = refresh(host, index, Pace::unhurried()).notes.problems;
  for (const std::string& problem : problems) {
    warn(host, problem);
  }
  return problems;
}

void warn(const Host& host, std::string_view text) {
  call<host::Warn>(host, {.text = std::string(text)});
}

} // namespace wolf::recall
