// A program that must not outlive us, whatever it starts and however we end.
#pragma once

#include "util/platform/files.hpp"
#include "util/platform/launch.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

// A new folder for its owner alone, in TMPDIR.
std::string make_temporary_folder();
bool is_superuser();

// A forked keeper stands between us and the program. When this object goes, or we are killed, it
// ends the program and its descendants and deletes `scratch`. Only on Linux does it also find those
// that left the program's process group.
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
  std::string output(size_t bytes) const;

  // False once the program has closed the channel.
  bool send(std::string_view bytes) const;
  // Empty if nothing came in time, and none once the program has closed the channel.
  std::optional<std::string> receive(int64_t timeout_ms) const;

private:
  std::string scratch_;
  Descriptor lifeline_;
  Descriptor channel_;
  int keeper_ = 0;
};

} // namespace wolf::platform
