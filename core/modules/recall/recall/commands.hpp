// The module's commands and services, by the names in plugin.toml.
#pragma once

#include "contracts/recall.hpp"

#include <openwolf/module.hpp>

namespace wolf::recall {

Result recall(const Host& host, const Search::Request& arguments);
// The same, and with --team or a team's id the workspace's entries in a list of their own.
Result recall_with_team(const Host& host, const Search::Request& arguments);
Result recall_as_tool(const Host& host, const Search::Request& arguments);
Result recall_conversations(const Host& host, const Search::Request& arguments);
SearchProject::Reply recall_in_project(const Host& host, const SearchProject::Request& arguments);
ListEntries::Reply list_entries(const Host& host, const ListEntries::Request& arguments);

Result index_sessions(const Host& host);
Result list_sessions(const Host& host, const ListSessions::Request& arguments);
Result show_session(const Host& host, const ShowSession::Request& arguments);
Result forget_session(const Host& host, const Json& arguments);
bool keeps_conversations(const Host& host);
void drop_forgotten(const Host& host);

Result memory_health(const Host& host);
ReadMemory::Reply read_memory(const Host& host, const ReadMemory::Request& arguments);

// Indexes the notes that a turn has changed, so that the next prompt need not.
void prepare_for_prompt(const Host& host);
// Offers the few entries that clearly bear on the prompt, and usually none.
void recall_for_prompt(const Host& host, const Event& event, Reply& reply);
// Whether the event starts a context that has lost what was said before.
inline bool follows_compaction(const Event& event) {
  return event.source == wolf::Source::compact || event.source == wolf::Source::clear;
}
// Takes in what is new in the event's transcript.
void keep_conversation(const Host& host, const Event& event);

} // namespace wolf::recall
