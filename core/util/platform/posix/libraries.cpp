#include "util/platform/libraries.hpp"

#include <openwolf/boundary.hpp>

#include <dlfcn.h>

namespace wolf::platform {

void* load_symbol(const std::string& library, const std::string& name) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* symbol = handle != nullptr ? dlsym(handle, name.c_str()) : nullptr;
  if (symbol == nullptr) {
    const char* cause = dlerror();
    throw Error(cause != nullptr ? cause : name + " is null in " + library);
  }
  return symbol;
}

std::string system_library(const std::string& name, int version) {
#ifdef __APPLE__
  return "lib" + name + "." + std::to_string(version) + ".dylib";
#else
  return "lib" + name + ".so." + std::to_string(version);
#endif
}

SystemCall open_call_that_allows_renaming() { return {}; }

} // namespace wolf::platform
