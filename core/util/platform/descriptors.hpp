// Open files and the standard streams. All but the last two functions are safe in a signal handler.
#pragma once

#include "util/platform/files.hpp"

#include <cstdint>
#include <span>
#include <string>

namespace wolf::platform {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

// These give an empty Descriptor if they fail.
Descriptor unnamed_file();
Descriptor null_device();
// To read and to append to. It makes a missing file for its owner alone, and follows no link.
Descriptor open_log(const std::string& path);

// A second number for the same open file, which other programs do not inherit; -1 on failure.
int duplicate(int descriptor);
// Makes `stream` another number for `target`.
bool redirect(int stream, int target);
// Programs started from now on do not inherit it.
void keep_from_children(int descriptor);
bool is_terminal(int descriptor);

// Offsets in bytes; -1 on failure.
int64_t position_in(int descriptor);
int64_t seek_to_end(int descriptor);
void seek_to(int descriptor, int64_t offset);

// From its start.
std::string content_of(const Descriptor& file, size_t expected = 0);
// Waits for input, even on a non-blocking stream, and gives the number of bytes read: 0 at the end.
size_t read_some(int descriptor, std::span<char> buffer);

} // namespace wolf::platform
