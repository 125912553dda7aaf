// The parts of `usage.read` that are alike for every agent.
#pragma once

#include "adapters/common/transcript/records.hpp"

#include <map>
#include <vector>

namespace wolf::transcript {

// What one reply of a model used. A figure that the agent does not record is null.
struct Usage {
  std::string id{};
  std::string model{};
  int64_t time = 0;
  Json input{}; // Without what was read from the cache or written to it.
  Json cache_read{};
  Json cache_write{};
  Json cache_write_1h{}; // The part of `cache_write` that is kept, and priced, for an hour.
  Json output{};         // With reasoning.

  Json as_json() const;
};

// Zero for a figure that is missing or that no reply can have used, so that no sum overflows.
int64_t count_in(const Json& figure);
// `figure` and `change` together, never below zero; null if `figure` is missing or as absurd.
Json adjusted(const Json& figure, int64_t change);

// Reads the usage in a session's files, each from where the request's cursor left it.
class UsageReader {
public:
  using Parser = std::optional<Usage> (*)(const Json& record, Records& records);

  UsageReader(const Json& request, Needles needles, Parser parser);

  // Gives the file's state, also when it has not grown or must wait for the next call.
  Json read(const std::string& path);
  // Each file that has been read so far, with its cursor.
  const std::map<std::string, Json>& files() const { return cursors_; }
  Json answer() const;

private:
  Needles needles_;
  Parser parser_;
  std::map<std::string, Json> cursors_;
  std::vector<Usage> replies_;
  uint64_t bytes_read_ = 0;
  bool has_more_ = false;
};

} // namespace wolf::transcript
