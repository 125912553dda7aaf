// The file is the filters, and then a hash of them and of the end of the log that they cover.
#include "engine/session/log_blocks.hpp"

#include "util/platform/files.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/hash.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace wolf {
namespace {

// With about 80 marks to a block, one filter in 2,000 claims a mark that it lacks.
constexpr uint64_t filter_bytes = 256;
constexpr uint64_t seal_size = 16;
constexpr uint64_t sealed_bytes_of_log = 512;

std::array<uint64_t, 4> bits_of(LogBlocks::Mark mark) {
  constexpr uint64_t bits = 8 * filter_bytes;
  return {mark % bits, (mark >> 16U) % bits, (mark >> 32U) % bits, (mark >> 48U) % bits};
}

LogBlocks::Mark mark_of_text(std::string_view text) {
  const std::string hash = text::content_hash(text);
  LogBlocks::Mark mark = 0;
  std::from_chars(hash.data(), hash.data() + hash.size(), mark, 16);
  return mark;
}

} // namespace

LogBlocks::Mark LogBlocks::mark_of_key(std::string_view topic, std::string_view key) {
  return mark_of_text(std::string(topic).append("\t").append(key));
}

LogBlocks::Mark LogBlocks::mark_of_actor(std::string_view topic, std::string_view actor) {
  return mark_of_text(std::string(topic).append("\n").append(actor));
}

std::string LogBlocks::seal(const Reader& read) const {
  return text::content_hash(text::content_hash(filters_) +
                            read(count() * block_size - sealed_bytes_of_log, sealed_bytes_of_log));
}

void LogBlocks::load(const std::string& log, const Reader& read) {
  try {
    filters_ = platform::read_file(path_for(log)).value_or("");
  } catch (const Error&) {
    return;
  }
  const uint64_t size = filters_.size() - filters_.size() % filter_bytes;
  const std::string written = filters_.substr(size);
  filters_.resize(size);
  if (size == 0 || written.size() != seal_size || written != seal(read)) {
    filters_.clear();
  }
}

void LogBlocks::save(const std::string& log, const Reader& read) const {
  try {
    platform::write_secret(path_for(log), filters_ + seal(read), platform::Durability::cached);
  } catch (const Error&) {
    return;
  }
}

uint64_t LogBlocks::count() const { return filters_.size() / filter_bytes; }

bool LogBlocks::may_hold(uint64_t block, Mark mark) const {
  return std::ranges::all_of(bits_of(mark), [&](uint64_t bit) {
    return (static_cast<uint8_t>(filters_[block * filter_bytes + bit / 8]) & (1U << (bit % 8))) !=
           0;
  });
}

void LogBlocks::begin_block() { filters_.append(filter_bytes, '\0'); }

void LogBlocks::add(Mark mark) {
  for (const uint64_t bit : bits_of(mark)) {
    char& byte = filters_[filters_.size() - filter_bytes + bit / 8];
    byte = static_cast<char>(static_cast<uint8_t>(byte) | (1U << (bit % 8)));
  }
}

} // namespace wolf
