#include "modules/index/references/value.hpp"

#include <algorithm>

namespace wolf::references {

bool is_same(const Value& one, const Value& other) {
  return one.sort == other.sort && one.ref == other.ref && one.name == other.name &&
         std::ranges::equal(one.parts, other.parts, is_same) &&
         std::ranges::equal(one.overloads, other.overloads, {}, &Found::ref, &Found::ref);
}

Value any_of(const Values& values) {
  constexpr size_t most_parts = 24;
  Value all{.sort = Sort::either};
  for (const Value& value : values) {
    for (const Value& part : value.sort == Sort::either ? value.parts : Values{value}) {
      if (part.sort != Sort::null &&
          std::ranges::none_of(all.parts, [&](const Value& each) { return is_same(each, part); })) {
        all.parts.push_back(part);
      }
    }
  }
  return all.parts.empty()               ? Value{.sort = Sort::null}
         : all.parts.size() == 1         ? all.parts.front()
         : all.parts.size() > most_parts ? Value()
                                         : all;
}

} // namespace wolf::references
