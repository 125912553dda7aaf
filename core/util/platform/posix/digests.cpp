#include "util/platform/digests.hpp"

#include <array>
#include <cstdint>
#include <sha1.h>
#include <sha2.h>

namespace wolf::platform {

std::string sha1_of(std::initializer_list<std::string_view> parts) {
  SHA1_CTX context;
  SHA1Init(&context);
  for (const std::string_view part : parts) {
    SHA1Update(&context, reinterpret_cast<const uint8_t*>(part.data()), part.size());
  }
  std::array<char, SHA1_DIGEST_STRING_LENGTH> digits{};
  return SHA1End(&context, digits.data());
}

std::string sha256_of(std::string_view bytes) {
  std::array<char, SHA256_DIGEST_STRING_LENGTH> digits{};
  return SHA256Data(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), digits.data());
}

} // namespace wolf::platform
