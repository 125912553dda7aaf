// What Claude Code keeps for a project: transcripts and Auto Memory.
#pragma once

#include "contracts/agent.hpp"

namespace wolf::claude {

agent::ReadTranscript::Reply read_transcript(const agent::ReadTranscript::Request& request);
agent::ListTranscripts::Reply list_transcripts(const agent::ListTranscripts::Request& request);
agent::NativeMemory::Reply native_memory(const agent::NativeMemory::Request& request);

} // namespace wolf::claude
