// A program that must not outlive us, whatever it starts and however we end.
#pragma once

#include "util/platform/files.hpp"
#include "util/platform/launch.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

bool is_superuser();

// When this object goes, or we are killed, the program and its descendants are ended. So is
// `scratch` deleted, on Windows only in the first case. On macOS, a descendant that has left the
// program's process group is not found.
class Supervised {
public:
  enum class Channel : uint8_t { none, descriptors_3_and_4 };

  // A program that cannot be started says so in its output, and ends.
  Supervised(const Launch& launch, std::string scratch, Channel channel = Channel::none);
  Supervised(const Supervised&) = delete;
  Supervised& operator=(const Supervised&) = delete;
  ~Supervised();

  bool has_ended() const;
  // The last `bytes` of what it has printed.
  std::string output(size_t bytes) const {
    const std::string log = scratch_ + "/output";
    const uint64_t size = file_info(log).value_or(FileInfo{}).size;
    return read_file_part(log, size > bytes ? size - bytes : 0, bytes).value_or("");
  }

  // False once the program has closed the channel.
  bool send(std::string_view bytes) const;
  // Empty if nothing came in time, and none once the program has closed the channel.
  std::optional<std::string> receive(int64_t timeout_ms) const;

private:
  struct Keeper;

  std::string scratch_;
  std::unique_ptr<Keeper> keeper_;
};

} // namespace wolf::platform
