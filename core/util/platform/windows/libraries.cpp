#include "util/platform/libraries.hpp"

#include "util/platform/windows/native.hpp"

#include <openwolf/boundary.hpp>

namespace wolf::platform {
namespace {

HANDLE WINAPI open_shared(LPCWSTR name, DWORD access, DWORD sharing, SECURITY_ATTRIBUTES* security,
                          DWORD disposition, DWORD flags, HANDLE model) {
  return CreateFileW(name, access, sharing | FILE_SHARE_DELETE, security, disposition, flags,
                     model);
}

} // namespace

// These flags leave out the working folder, where a project could have put a library.
void* load_symbol(const std::string& library, const std::string& name) {
  HMODULE loaded =
      LoadLibraryExW(native_path(library).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  const FARPROC symbol = loaded != nullptr ? GetProcAddress(loaded, name.c_str()) : nullptr;
  if (symbol == nullptr) {
    const std::string cause = text_of_error(GetLastError());
    throw Error(library + ": " + cause);
  }
  return reinterpret_cast<void*>(symbol);
}

std::string system_library(const std::string& name, int /*version*/) {
  return "lib" + name + ".dll";
}

SystemCall open_call_that_allows_renaming() {
  return {"CreateFileW", reinterpret_cast<void (*)()>(open_shared)};
}

} // namespace wolf::platform
