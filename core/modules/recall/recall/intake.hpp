#pragma once

#include "modules/recall/recall/conversations.hpp"

namespace wolf::recall {

// That folder's transcripts that the agents still hold, oldest first.
std::vector<Transcript> transcripts_under(const Host& host, const std::string& root, int64_t since);

} // namespace wolf::recall
