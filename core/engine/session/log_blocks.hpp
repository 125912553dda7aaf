// Lets a search of a long session log read only the parts that can hold what it wants.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace wolf {

// A log is cut into blocks of one size, and a line belongs to the block of the line feed before it.
// Each finished block has a Bloom filter of its lines' topics, keys and actors. The filters are
// kept in a file beside the log, which any hook can make again.
class LogBlocks {
public:
  static constexpr uint64_t block_size = 16U << 10U;

  using Mark = uint64_t;
  using Reader = std::function<std::string(uint64_t offset, uint64_t size)>;

  // The arguments are as the log spells them.
  static Mark mark_of_key(std::string_view topic, std::string_view key = {});
  static Mark mark_of_actor(std::string_view topic, std::string_view actor);
  static std::string path_for(const std::string& log) { return log + ".blocks"; }

  // A file that is damaged, or was made from another log, holds no block.
  void load(const std::string& log, const Reader& read);
  // Failing to costs only time.
  void save(const std::string& log, const Reader& read) const;

  uint64_t count() const;
  bool may_hold(uint64_t block, Mark mark) const;
  void begin_block();
  void add(Mark mark); // To the last block.

private:
  std::string seal(const Reader& read) const;

  std::string filters_;
};

} // namespace wolf
