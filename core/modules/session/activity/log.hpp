#pragma once

#include "contracts/activity.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::activity {

// `log` with `lines` at its end, less as many of its oldest lines as it takes to fit `max_bytes`.
std::string appended(std::string_view log, const std::vector<std::string>& lines, size_t max_bytes);

// .wolf/activity.log. A line that cannot be written now waits in the session log for the next hook.
class Log {
public:
  explicit Log(Host host) : host_(host) {}

  void add(std::string_view command, bool failed) const;
  // Writes the lines that wait, and throws if they must go on waiting.
  void catch_up() const;
  // Newest first, and each command with its outcome once.
  std::vector<std::string> latest(size_t count) const;
  // Under .wolf/. Where git would show the usual one, it lies in the state folder.
  std::string_view file() const;

private:
  std::vector<Logged<Waiting>> waiting() const;
  void write(std::vector<std::string> lines) const;

  Host host_;
};

} // namespace wolf::activity
