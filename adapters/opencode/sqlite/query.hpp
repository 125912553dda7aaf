// The one function of sqlite.so. SQLite is a library of its own, so that tool calls do not load it.
#pragma once

#include <cstddef>

namespace wolf::opencode {

struct Query {
  const char* path;
  const char* sql;
  const char* const* parameters;
  int parameter_count;
  void* context;
  // Gets each row's first column.
  void (*on_row)(void* context, const char* text, size_t size) noexcept;
};

// Null, or why it failed.
using RunQuery = const char*(const Query* query);

} // namespace wolf::opencode
