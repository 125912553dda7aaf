// Keeps the index in step with the kept conversations.
#pragma once

#include "modules/recall/recall/conversations.hpp"
#include "modules/recall/recall/index.hpp"

namespace wolf::recall {

std::string source_key(std::string_view agent, std::string_view session);

// False if time ran out first; the index may then still hold what was forgotten.
bool index_conversations(const Conversations& conversations, Index& index, const Pace& pace);

} // namespace wolf::recall
