#include "lib/text/hash.hpp"

#include "lib/text/format.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace wolf::text {

std::string content_hash(std::string_view bytes) {
  return text::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

} // namespace wolf::text
