// The sessions in OpenCode's database, read as conversations.
#pragma once

#include "adapters/opencode/database.hpp"
#include "contracts/agent.hpp"

namespace wolf::opencode {

agent::ReadTranscript::Reply read_transcript(const Database& database,
                                             const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const Database& database,
                                               const agent::ListTranscripts::Request& request);

} // namespace wolf::opencode
