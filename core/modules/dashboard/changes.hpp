// Notices what has changed in a project by the stamps of its files, and so costs hooks nothing.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace wolf::dashboard {

// Bits of a set.
enum Topic : uint8_t { sessions = 1, notes = 2, file_index = 4, setup = 8 };
inline constexpr unsigned all_topics = sessions | notes | file_index | setup;

class Stamps {
public:
  Stamps(const std::string& wolf_folder, const std::string& private_folder);

  // The topics in which they differ.
  unsigned changed_since(const Stamps& earlier) const;

private:
  std::array<std::string, 4> by_topic_;
};

} // namespace wolf::dashboard
