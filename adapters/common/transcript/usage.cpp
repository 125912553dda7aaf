#include "adapters/common/transcript/usage.hpp"

#include "util/platform/files.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::transcript {
namespace {

constexpr double most_tokens = 1e12;

} // namespace

Json Usage::as_json() const {
  return Json::object({{"id", id},
                       {"time", time},
                       {"model", model},
                       {"input", adjusted(input, 0)},
                       {"cache_read", adjusted(cache_read, 0)},
                       {"cache_write", adjusted(cache_write, 0)},
                       {"cache_write_1h", adjusted(cache_write_1h, 0)},
                       {"output", adjusted(output, 0)}});
}

int64_t count_in(const Json& figure) {
  return std::abs(figure.number()) <= most_tokens ? figure.integer() : 0;
}

Json adjusted(const Json& figure, int64_t change) {
  return figure.is_number() && std::abs(figure.number()) <= most_tokens
             ? Json(std::max<int64_t>(figure.integer() + change, 0))
             : Json();
}

UsageReader::UsageReader(const Json& request, Needles needles, Parser parser)
    : needles_(std::move(needles)), parser_(parser) {
  for (const auto& [path, cursor] : request["cursor"].members()) {
    cursors_.emplace(path, cursor);
  }
}

Json UsageReader::read(const std::string& path) {
  Json& cursor = cursors_[path];
  const std::optional<platform::FileInfo> info = platform::file_info(path);
  if (!info || static_cast<int64_t>(info->size) == cursor["offset"].integer()) {
    return cursor["state"];
  }
  if (bytes_read_ >= bytes_per_call) {
    has_more_ = true;
    return cursor["state"];
  }
  Records records(path, cursor, needles_);
  while (const std::optional<Json> record = records.next()) {
    if (std::optional<Usage> usage = parser_(*record, records)) {
      usage->time = records.time_of(*record);
      if (usage->id.empty()) {
        usage->id = text::format("{}:{}", path, records.line());
      }
      if (!replies_.empty() && replies_.back().id == usage->id) {
        replies_.pop_back();
      }
      replies_.push_back(std::move(*usage));
    }
  }
  bytes_read_ += records.bytes_read();
  has_more_ = has_more_ || records.has_more();
  cursor = records.cursor();
  return records.state;
}

Json UsageReader::answer() const {
  Json cursor = Json::object();
  for (const auto& [path, place] : cursors_) {
    cursor.set(path, place);
  }
  Json replies = Json::array();
  for (const Usage& usage : replies_) {
    replies.push(usage.as_json());
  }
  return Json::object({{"cursor", cursor}, {"more", has_more_}, {"replies", replies}});
}

} // namespace wolf::transcript
