#include "modules/rules/cerebrum/list_file.hpp"

#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <array>
#include <charconv>

namespace wolf::cerebrum {
namespace {

constexpr size_t buckets = 128;
constexpr size_t offset_size = 8;
constexpr size_t table_size = (buckets + 1) * offset_size;
constexpr size_t hash_size = 16;
constexpr size_t read_at_once = 16 * 1024;

size_t number_in(std::string_view hex) {
  size_t number = 0;
  std::from_chars(hex.data(), hex.data() + hex.size(), number, 16);
  return number;
}

size_t bucket_of(std::string_view key) {
  return number_in(text::content_hash(key).substr(0, 4)) % buckets;
}

std::string line_start(std::string_view key) { return "\n" + Json(key).dump() + "\t"; }

std::string seal(std::string_view stamp, size_t bucket, std::string_view lines) {
  return text::content_hash(std::to_string(bucket).append(" ").append(stamp).append(lines));
}

} // namespace

std::string packed_lists(const std::map<std::string, Json>& lists, std::string_view stamp) {
  std::array<std::string, buckets> lines;
  for (const auto& [key, list] : lists) {
    lines.at(bucket_of(key)) += line_start(key) + list.dump();
  }
  std::string table;
  std::string body;
  for (size_t bucket = 0; bucket < buckets; ++bucket) {
    table += text::format("{:08x}", table_size + body.size());
    body += seal(stamp, bucket, lines.at(bucket)) + lines.at(bucket);
  }
  return text::format("{}{:08x}{}", table, table_size + body.size(), body);
}

ListFile::ListFile(std::string path, std::string stamp)
    : path_(std::move(path)), stamp_(std::move(stamp)),
      start_(platform::read_file_start(path_, read_at_once).value_or("")) {}

Json ListFile::find(std::string_view key) const {
  if (start_.size() < table_size) {
    return {};
  }
  const size_t bucket = bucket_of(key);
  const size_t begin = number_in(start_.substr(bucket * offset_size, offset_size));
  const size_t end = number_in(start_.substr((bucket + 1) * offset_size, offset_size));
  if (end < begin + hash_size) {
    return {};
  }
  const std::string bytes = end <= start_.size()
                                ? start_.substr(begin, end - begin)
                                : platform::read_file_part(path_, begin, end - begin).value_or("");
  const std::string_view lines = std::string_view(bytes).substr(std::min(hash_size, bytes.size()));
  if (!bytes.starts_with(seal(stamp_, bucket, lines))) {
    return {};
  }
  const std::string start = line_start(key);
  const size_t found = text::find(lines, start);
  if (found == std::string_view::npos) {
    return Json::array();
  }
  const std::string_view rest = lines.substr(found + start.size());
  return Json::parse(rest.substr(0, rest.find('\n')));
}

} // namespace wolf::cerebrum
