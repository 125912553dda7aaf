// Gemini's chat files, read as conversations.
#pragma once

#include "contracts/agent.hpp"

namespace wolf::gemini {

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);

} // namespace wolf::gemini
