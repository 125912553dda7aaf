// The parts of `usage.read` that are alike for every agent.
#pragma once

#include "adapters/common/transcript/records.hpp"
#include "contracts/usage.hpp"

#include <map>
#include <vector>

namespace wolf::transcript {

// Zero for a figure that is missing or that no reply can have used, so that no sum overflows.
int64_t count_in(const Json& figure);
// `figure` and `change` together, never below zero; null if `figure` is missing or as absurd.
OrNull<int64_t> tokens_in(const Json& figure, int64_t change = 0);

// Reads the usage in a session's files, each from where the request's cursor left it.
class UsageReader {
public:
  using Parser = std::optional<usage::Usage> (*)(const Json& record, Records& records);

  UsageReader(const usage::Read::Request& request, Needles needles, Parser parser);

  // Gives the file's state, also when it has not grown or must wait for the next call.
  Json read(const std::string& path);
  // Each file that has been read so far, with its cursor.
  const std::map<std::string, Json>& files() const { return cursors_; }
  usage::Read::Reply answer() const;

private:
  std::string main_file_; // Any other is a subagent's.
  Needles needles_;
  Parser parser_;
  std::map<std::string, Json> cursors_;
  std::vector<usage::Usage> replies_;
  uint64_t bytes_read_ = 0;
  bool has_more_ = false;
};

} // namespace wolf::transcript
