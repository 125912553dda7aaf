// Shared libraries, for plugins: the host's Boost.DLL would slow their start.
#pragma once

#include <string>

namespace wolf::platform {

// The library stays loaded until the process ends. Throws Error with the loader's own message.
void* load_symbol(const std::string& library, const std::string& name);
// What the system calls that major version of a library, such as "libcurl.so.4".
std::string system_library(const std::string& name, int version);

// A stand-in for the system's call that opens a file, for a library that lets it be replaced. With
// it, a file can be renamed while the library has it open. No name where that is so anyway.
struct SystemCall {
  const char* name = nullptr;
  void (*function)() = nullptr;
};
SystemCall open_call_that_allows_renaming();

} // namespace wolf::platform
