#pragma once

#include <string_view>

// Standard output belongs to the host: one stray line from a plugin would void a hook's answer or
// a command's JSON.
namespace wolf::streams {

// Moves the real standard output out of the plugins' reach. What they print then goes to standard
// error, or with `capture` to a file that no one reads, as does standard error itself.
void claim(bool capture);
// Undoes `claim`. Safe in a signal handler.
void release();
// Closes the real standard output.
void close();

void print(std::string_view text);
bool is_terminal();
// Whether anything was captured from standard output since the last call.
bool take_stray_output();

} // namespace wolf::streams
