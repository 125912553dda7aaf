// The format in which GitHub's agents log a session: a line {type, data, timestamp} for each event,
// with an `agentId` if it is a subagent's.
#pragma once

#include "contracts/agent.hpp"

#include <string>
#include <string_view>

namespace wolf::transcript::event_log {

// Without the notices that the agent sends in the user's name.
std::string users_words(std::string_view prompt);
// Empty unless the record is a prompt that the user sent.
std::string prompt_in(const Json& record);
// Of one of a reply's `toolRequests`, which may hold them as a string.
Json arguments_of(const Json& call);

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
// The reply that ends the log; empty if it ends otherwise.
std::string last_answer(const std::string& path);

} // namespace wolf::transcript::event_log
