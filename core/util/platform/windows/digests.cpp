#include "util/platform/digests.hpp"

#include "util/platform/windows/native.hpp"
#include "util/text/format.hpp"

#include <openwolf/boundary.hpp>

#include <bcrypt.h>

namespace wolf::platform {
namespace {

BCRYPT_ALG_HANDLE algorithm_named(const wchar_t* name) {
  BCRYPT_ALG_HANDLE algorithm = nullptr;
  BCryptOpenAlgorithmProvider(&algorithm, name, nullptr, 0);
  return algorithm;
}

std::string digest_of(BCRYPT_ALG_HANDLE algorithm, ULONG size,
                      std::initializer_list<std::string_view> parts) {
  BCRYPT_HASH_HANDLE hash = nullptr;
  if (BCryptCreateHash(algorithm, &hash, nullptr, 0, nullptr, 0, 0) != 0) {
    throw Error("Windows gives no SHA digest");
  }
  for (const std::string_view part : parts) {
    BCryptHashData(hash, reinterpret_cast<PUCHAR>(const_cast<char*>(part.data())),
                   static_cast<ULONG>(part.size()), 0);
  }
  std::vector<UCHAR> bytes(size);
  BCryptFinishHash(hash, bytes.data(), size, 0);
  BCryptDestroyHash(hash);
  std::string digits;
  for (const UCHAR byte : bytes) {
    digits += text::format("{:02x}", byte);
  }
  return digits;
}

} // namespace

std::string sha1_of(std::initializer_list<std::string_view> parts) {
  static auto* const algorithm = algorithm_named(BCRYPT_SHA1_ALGORITHM);
  return digest_of(algorithm, 20, parts);
}

std::string sha256_of(std::string_view bytes) {
  static auto* const algorithm = algorithm_named(BCRYPT_SHA256_ALGORITHM);
  return digest_of(algorithm, 32, {bytes});
}

} // namespace wolf::platform
