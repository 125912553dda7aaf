#include "adapters/common/transcript/records.hpp"

#include "adapters/common/transcript/packed.hpp"
#include "util/platform/calendar.hpp"
#include "util/platform/files.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::transcript {
namespace {

constexpr size_t least_read = 32U << 10U;
constexpr uint64_t marked_bytes = 256;

} // namespace

Records::Records(std::string path, const Json& cursor, Needles needles)
    : path_(std::move(path)), needles_(std::move(needles)) {
  const std::optional<platform::FileInfo> info = platform::file_info(path_);
  const auto offset = static_cast<uint64_t>(cursor["offset"].integer());
  modified_ms_ = info ? info->modified_ns / 1'000'000 : 0;
  has_restarted_ =
      info && offset > 0 &&
      ((offset > info->size && !is_packed(path_)) || cursor["mark"].view() != mark_at(offset));
  if (!has_restarted_) {
    first_offset_ = offset_ = offset;
    line_ends_ = cursor["lines"].integer();
    is_skipping_ = cursor["skipping"].boolean();
    mark_ = cursor["mark"].string();
  }
  state = !has_restarted_ && cursor["state"].is_object() ? cursor["state"] : Json::object();
}

// The first and the last bytes that have been read stand for all of them.
std::string Records::mark_at(uint64_t offset) const {
  const uint64_t size = std::min(offset, marked_bytes);
  return text::content_hash(part_of(path_, 0, size) + part_of(path_, offset - size, size));
}

Json Records::cursor() const {
  return Json::object({{"offset", offset_},
                       {"lines", line_ends_},
                       {"mark", offset_ == first_offset_ ? mark_ : mark_at(offset_)},
                       {"skipping", is_skipping_},
                       {"state", state}});
}

// Doubling keeps a long line linear.
bool Records::read_on() {
  const size_t held = unread_.size();
  const std::string part = part_of(path_, offset_ + held, std::max(least_read, held));
  buffer_ = std::string(unread_) + part;
  unread_ = buffer_;
  return !part.empty();
}

std::optional<Json> Records::take(size_t length, bool is_ended) {
  const std::string_view text = unread_.substr(0, length);
  const auto is_held = [&](std::string_view needle) { return text::contains(text, needle); };
  const bool is_wanted = !is_skipping_ && length <= longest_line &&
                         (needles_.empty() || std::ranges::any_of(needles_, is_held));
  Json record = is_wanted ? object_in(text) : Json();
  if (!record.is_object() && (is_skipping_ || !text::trim(text::without_bom(text)).empty())) {
    ++passed_over_;
  }
  if (is_ended || record.is_object()) {
    line_ = line_ends_ + 1;
    line_ends_ += is_ended ? 1 : 0;
    offset_ += length + (is_ended ? 1 : 0);
    unread_.remove_prefix(length + (is_ended ? 1 : 0));
    is_skipping_ = false;
  }
  return record.is_object() ? std::optional(std::move(record)) : std::nullopt;
}

std::optional<Json> Records::next(uint64_t budget) {
  has_more_ = false;
  while (bytes_read() < budget) {
    if (const size_t end = unread_.find('\n'); end != std::string_view::npos) {
      if (std::optional<Json> record = take(end, true)) {
        return record;
      }
    } else if (unread_.size() > (is_skipping_ ? 0 : longest_line)) {
      offset_ += std::exchange(unread_, {}).size();
      is_skipping_ = true;
    } else if (!read_on()) {
      return take(unread_.size(), false); // An object that parses is whole, line end or not.
    }
  }
  has_more_ = true;
  return std::nullopt;
}

int64_t Records::time_of(const Json& record) const {
  return platform::parse_time(record["timestamp"].view()).value_or(modified_ms_);
}

Json object_in(std::string_view text) {
  text = text::trim(text::without_bom(text));
  try {
    return text.starts_with('{') && text.ends_with('}') ? Json::parse(text) : Json();
  } catch (const Error&) {
    return {};
  }
}

} // namespace wolf::transcript
