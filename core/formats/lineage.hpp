// An entry's id changes with its text. cerebrum-archive.md records which id took the place of
// which, in comments such as "<!-- c-3edc10 became c-91ab07 -->", so that history and links can
// follow.
#pragma once

#include "formats/cerebrum.hpp"

#include <map>

namespace wolf::knowledge {

std::string succession_line(std::string_view old_id, std::string_view new_id);

class Lineage {
public:
  Lineage(std::string_view archive, const std::vector<Entry>& in_force);

  // Every id but its own that stands for the entry: those of its parts and of its earlier wordings.
  std::vector<std::string> other_ids(const Entry& entry) const;

private:
  std::multimap<std::string, std::string> predecessors_;
};

} // namespace wolf::knowledge
