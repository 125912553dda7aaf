#include "util/platform/random.hpp"

#include "util/platform/files.hpp"

#include <sys/random.h>
#include <unistd.h>

namespace wolf::platform {

std::string random_hex(size_t digits) {
  std::string hex(digits, '\0');
  if (getentropy(hex.data(), hex.size()) != 0) {
    fail("get", "random bytes");
  }
  for (char& digit : hex) {
    digit = "0123456789abcdef"[static_cast<unsigned char>(digit) % 16U];
  }
  return hex;
}

} // namespace wolf::platform
