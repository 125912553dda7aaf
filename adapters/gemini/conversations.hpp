// Gemini's chat files, read as conversations.
// docs/adapter-services.md gives the arguments and answers.
#pragma once

#include <openwolf/json.hpp>

namespace wolf::gemini {

Json read_transcript(const Json& request);
Json list_transcripts(const Json& request);

} // namespace wolf::gemini
