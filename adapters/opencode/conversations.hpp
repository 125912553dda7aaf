// The sessions in OpenCode's database, read as conversations.
// docs/adapter-services.md gives the arguments and answers.
#pragma once

#include "adapters/opencode/database.hpp"

namespace wolf::opencode {

Json read_transcript(const Database& database, const Json& request);
Json list_transcripts(const Database& database, const Json& request);

} // namespace wolf::opencode
