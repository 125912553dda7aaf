// The running process itself.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::platform {

int process_id();
// "linux", "darwin" or "win32"
std::string system_name();
// The processor time that this thread has used. Reading it is a system call.
int64_t thread_time_ns();

// As "NAME=VALUE".
std::vector<std::string> environment_entries();
void set_environment(const char* name, const std::string& value);
void unset_environment(const char* name);
// If that fails, `fail` can say why.
bool enter_folder(const std::string& path);

// A write to a closed pipe, or past the limit on a file's size, then fails and ends nothing.
void outlive_failed_writes();
void forbid_core_files();
// Runs no destructor and flushes nothing. Safe in a signal handler.
[[noreturn]] void exit_at_once(int code);

} // namespace wolf::platform
