#include "util/text/hash.hpp"

#include "util/text/format.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace wolf::text {

std::string content_hash(std::string_view bytes) {
  return format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

} // namespace wolf::text
