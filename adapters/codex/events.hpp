// The adapter's part in a hook.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

#include <optional>
#include <vector>

namespace wolf::codex {

// Empty for an event or a tool that the event model has no place for.
std::vector<OwnedEvent> events_of(const Json& payload);
// What the user typed of a prompt.
std::string users_words(std::string_view prompt);

// Both are empty for a command that can run as it is.
struct Filtering {
  std::string command{};
  std::string denial{};
};

Filtering filtering_for(const Host& host, const std::string& command, const std::string& folder);
// The command as the model wrote it.
std::string_view unfiltered_command(std::string_view command);

struct Execution {
  bool failed = false;
  std::string folder; // Empty if it is not known.
};

// Empty unless it is a file:// URL.
std::string path_of_url(std::string_view url);

// What the payload lacks. None unless the last megabyte of the transcript has the record.
std::optional<Execution> find_execution(const std::string& transcript, std::string_view call_id);

} // namespace wolf::codex
