#pragma once

#include <openwolf/host.hpp>

namespace wolf::semantic {

// Takes {query, limit, build} and gives {rows}: recall's entries, the nearest to the query first.
// Entries without a cached vector are embedded, or with `build` false left out.
Json rank(const Host& host, const Json& arguments);

// Leaves no trace of a vector whose text recall no longer has. It asks no endpoint.
void wipe_unused_vectors(const Host& host);

} // namespace wolf::semantic
