// A file's facts while they are read: names are not yet tied to their blocks, and every local
// variable is still there.
#pragma once

#include "modules/index/facts/tree.hpp"

namespace wolf::facts {

struct Draft {
  struct Declared : Declaration {
    uint32_t start = 0; // In bytes.
    uint32_t end = 0;
  };
  struct Written : Term {
    uint32_t start = 0;
    uint32_t line = 0; // 0 if the term is no use of a name.
    Id call = 0;
    Role role = Role::value;
  };

  Family family = Family::by_name;
  std::vector<std::string_view> words{""};
  std::vector<Declared> declarations{{}};
  std::vector<Written> terms{{}};
};

// Keeps what a use or a definition needs, and each term once.
Facts compacted(const Draft& draft);

} // namespace wolf::facts
