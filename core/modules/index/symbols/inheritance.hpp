// The members that a class has from its bases.
#pragma once

#include "modules/index/symbols/index.hpp"

namespace wolf::symbols {

struct Inherited {
  std::string heir;
  IndexedFile file;
  Definition definition;
};

// For each class called `type`, the member of its nearest base that has one. Both names are in
// lower case. A base that could be several classes is not followed.
std::vector<Inherited> inherited_members(const Index& index, std::string_view type,
                                         std::string_view member);

} // namespace wolf::symbols
