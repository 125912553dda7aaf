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

} // namespace wolf::platform
