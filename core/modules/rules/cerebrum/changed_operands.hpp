// Which of its arguments an everyday program writes, moves or deletes. It asks the disk nothing.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace wolf::cerebrum {

struct Operands {
  std::vector<std::string> written{};
  std::vector<std::string> removed{};
  bool is_recursive = false;          // What lies in a removed folder goes too.
  std::vector<std::string> sources{}; // They are copied or moved to `destination`.
  std::string destination{};
};

// `words` start with the program.
Operands changed_operands(std::span<const std::string> words);

struct GitCall {
  std::string folder{};                 // What `-C` gives.
  std::span<const std::string> words{}; // From the subcommand on. Empty if it is not git.
};

GitCall git_call(std::span<const std::string> words);

} // namespace wolf::cerebrum
