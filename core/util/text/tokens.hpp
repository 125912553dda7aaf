#pragma once

#include <cstdint>
#include <string_view>

namespace wolf::text {

// Estimates what the o200k tokenizer would count, in one pass and without a vocabulary.
int64_t estimate_tokens(std::string_view text);

} // namespace wolf::text
