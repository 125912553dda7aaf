// What to say when a search finds nothing: where it did not look, and what may have been meant.
#pragma once

#include "modules/index/symbols/index.hpp"

namespace wolf::symbols {

// The most frequent first.
std::vector<Unsearched> kinds_among(const IndexedFiles& files,
                                    const std::function<bool(size_t)>& was_searched);
// Those that no grammar covers.
std::vector<Unsearched> unparsed_kinds(const IndexedFiles& files);
// A line, or nothing.
std::string unsearched_line(const std::vector<Unsearched>& kinds);

// The names of definitions that are a slip of the finger away.
std::vector<std::string> similar_names(const Index& index, std::string_view typed);
std::string suggestion_line(const std::vector<std::string>& names);

} // namespace wolf::symbols
