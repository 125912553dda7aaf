#include "util/platform/programs.hpp"
#include "util/platform/windows/native.hpp"

#include <shellapi.h>

namespace wolf::platform {

void open_in_browser(const std::string& url) {
  constexpr intptr_t last_error_code = 32;
  if (reinterpret_cast<intptr_t>(ShellExecuteW(nullptr, L"open", wide(url).c_str(), nullptr,
                                               nullptr, SW_SHOWNORMAL)) <= last_error_code) {
    fail("start", "a browser");
  }
}

} // namespace wolf::platform
