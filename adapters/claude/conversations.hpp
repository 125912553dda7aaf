// What Claude Code keeps for a project: transcripts and Auto Memory.
// docs/adapter-services.md gives the arguments and answers.
#pragma once

#include <openwolf/json.hpp>

namespace wolf::claude {

Json read_transcript(const Json& request);
Json list_transcripts(const Json& request);
Json native_memory(const Json& request);

} // namespace wolf::claude
