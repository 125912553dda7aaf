#include "adapters/common/transcript/usage.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::transcript {
namespace {

constexpr double most_tokens = 1e12;

} // namespace

int64_t count_in(const Json& figure) {
  return std::abs(figure.number()) <= most_tokens ? figure.integer() : 0;
}

OrNull<int64_t> tokens_in(const Json& figure, int64_t change) {
  return figure.is_number() && std::abs(figure.number()) <= most_tokens
             ? OrNull<int64_t>(std::max<int64_t>(figure.integer() + change, 0))
             : std::nullopt;
}

UsageReader::UsageReader(const usage::Read::Request& request, Needles needles, Parser parser)
    : main_file_(request.path), needles_(std::move(needles)), parser_(parser) {
  for (const auto& [path, cursor] : request.cursor.members()) {
    cursors_.emplace(path, cursor);
  }
}

Json UsageReader::read(const std::string& path) {
  Json& cursor = cursors_[path];
  const std::optional<platform::FileInfo> info = platform::file_info(path);
  if (!info || (info->type == platform::FileType::regular &&
                static_cast<int64_t>(info->size) == cursor["offset"].integer())) {
    return cursor["state"];
  }
  if (bytes_read_ >= bytes_per_call) {
    has_more_ = true;
    return cursor["state"];
  }
  Records records(path, cursor, needles_);
  while (const std::optional<Json> record = records.next()) {
    if (std::optional<usage::Usage> usage = parser_(*record, records)) {
      usage->time = records.time_of(*record);
      if (usage->actor.empty() && path != main_file_) {
        const std::string_view name = platform::file_name_of(path);
        usage->actor = name.substr(0, name.rfind('.'));
      }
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

usage::Read::Reply UsageReader::answer() const {
  return {.cursor = to_wire(cursors_), .more = has_more_, .replies = replies_};
}

} // namespace wolf::transcript
