// util/text searches with memmem, which Windows' C library lacks. The build includes this there.
#pragma once

#include <algorithm>
#include <functional>
#include <string_view>

inline const void* memmem(const void* text, size_t text_size, const void* part, size_t part_size) {
  const std::string_view all(static_cast<const char*>(text), text_size);
  const std::string_view sought(static_cast<const char*>(part), part_size);
  // The plain search can take the product of the sizes.
  constexpr size_t longest_plain = 32;
  const size_t at = part_size <= longest_plain
                        ? all.find(sought)
                        : static_cast<size_t>(
                              std::search(all.begin(), all.end(),
                                          std::boyer_moore_searcher(sought.begin(), sought.end())) -
                              all.begin());
  return at < text_size ? all.data() + at : nullptr;
}
