// Codex's rollout files, read as conversations.
// docs/adapter-services.md gives the arguments and answers.
#pragma once

#include <openwolf/json.hpp>

namespace wolf::codex {

Json read_transcript(const Json& request);
Json list_transcripts(const Json& request);

} // namespace wolf::codex
