#pragma once

#include "modules/recall/conversations.hpp"

namespace wolf::recall {

// This project's transcripts that the agents still hold, oldest first.
std::vector<Transcript> transcripts_since(const Host& host, int64_t time);

} // namespace wolf::recall
