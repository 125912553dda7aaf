#include "util/text/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace wolf::text {

std::string content_hash(std::string_view bytes) {
  std::string digits(16, '0');
  uint64_t hash = XXH3_64bits(bytes.data(), bytes.size());
  for (size_t at = digits.size(); at-- > 0; hash >>= 4U) {
    digits[at] = "0123456789abcdef"[hash & 15U];
  }
  return digits;
}

} // namespace wolf::text
