// What a command's payload lacks. Codex writes it to the transcript just before PostToolUse.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf::codex {

struct Execution {
  bool failed = false;
  std::string folder; // Empty if it is not known.
};

// Empty unless it is a file:// URL.
std::string path_of_url(std::string_view url);

// None unless the last megabyte of the transcript has the record.
std::optional<Execution> find_execution(const std::string& transcript, std::string_view call_id);

} // namespace wolf::codex
