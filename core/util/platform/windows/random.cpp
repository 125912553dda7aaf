#include "util/platform/random.hpp"

#include "util/platform/windows/native.hpp"

#include <bcrypt.h>

namespace wolf::platform {

std::string random_hex(size_t digits) {
  std::string hex(digits, '\0');
  if (BCryptGenRandom(nullptr, reinterpret_cast<PUCHAR>(hex.data()), static_cast<ULONG>(digits),
                      BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
    fail("get", "random bytes");
  }
  for (char& digit : hex) {
    digit = "0123456789abcdef"[static_cast<unsigned char>(digit) % 16U];
  }
  return hex;
}

} // namespace wolf::platform
