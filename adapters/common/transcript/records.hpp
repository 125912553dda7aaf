// Reads a file of JSON lines that an agent is still appending to, a bounded piece at a time.
#pragma once

#include <openwolf/json.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::transcript {

inline constexpr uint64_t bytes_per_call = 1U << 20U;
// A prompt with pasted images is one line of several megabytes.
inline constexpr size_t longest_line = 16U << 20U;

// If any are given, a line that holds none of them is not worth parsing.
using Needles = std::vector<std::string_view>;

// A missing file has no records. Lines that are damaged or too long are passed over, and a last
// line that is half written is left for the next reader.
class Records {
public:
  // Goes on from `cursor`, or starts afresh if that is null or the file has been rewritten.
  Records(std::string path, const Json& cursor, Needles needles = {});

  // None at the end of the file, or once this reader has passed `budget` bytes.
  std::optional<Json> next(uint64_t budget = bytes_per_call);

  // Of the record that `next` gave last.
  int64_t line() const { return line_; }
  // The record's `timestamp`, or else the time of the file's last change.
  int64_t time_of(const Json& record) const;

  const std::string& path() const { return path_; }
  // The lines that were not blank and gave no record.
  int64_t passed_over() const { return passed_over_; }
  uint64_t bytes_read() const { return offset_ - first_offset_; }
  bool has_more() const { return has_more_; }
  bool has_restarted() const { return has_restarted_; }
  Json cursor() const;

  // What a format must remember between readers. It goes into the cursor, so put no text in it.
  Json state;

private:
  bool read_on();
  std::optional<Json> take(size_t length, bool is_ended);
  std::string mark_at(uint64_t offset) const;

  std::string path_;
  Needles needles_;
  int64_t modified_ms_ = 0;
  uint64_t first_offset_ = 0;
  std::string mark_; // At the first offset.
  uint64_t offset_ = 0;
  int64_t line_ends_ = 0;
  int64_t line_ = 0;
  int64_t passed_over_ = 0;
  std::string buffer_;
  std::string_view unread_; // The part of the buffer from `offset_` on.
  bool is_skipping_ = false;
  bool has_more_ = false;
  bool has_restarted_ = false;
};

// Null unless the text is a JSON object.
Json object_in(std::string_view text);

} // namespace wolf::transcript
