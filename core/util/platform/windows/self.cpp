#include "util/platform/self.hpp"

#include "util/platform/process.hpp"
#include "util/platform/windows/native.hpp"

#include <csignal>
#include <cstdlib>

namespace wolf::platform {

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::string system_name() { return "win32"; }

int64_t thread_time_ns() {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetThreadTimes(GetCurrentThread(), &unused, &unused, &kernel, &user);
  const auto ticks = [](FILETIME time) {
    return (int64_t{time.dwHighDateTime} << 32U) + time.dwLowDateTime;
  };
  return (ticks(kernel) + ticks(user)) * 100;
}

std::string environment(const char* name) {
  const std::wstring key = wide(name);
  std::wstring value(GetEnvironmentVariableW(key.c_str(), nullptr, 0), 0);
  value.resize(
      GetEnvironmentVariableW(key.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return narrow(value);
}

std::vector<std::string> environment_entries() {
  std::vector<std::string> entries;
  wchar_t* const block = GetEnvironmentStringsW();
  for (std::wstring_view each = block; !each.empty(); each = each.data() + each.size() + 1) {
    entries.push_back(narrow(each));
  }
  FreeEnvironmentStringsW(block);
  return entries;
}

// Through the C library, so that its own copy follows.
void set_environment(const char* name, const std::string& value) {
  _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

void unset_environment(const char* name) {
  set_environment(name, "");
  SetEnvironmentVariableW(wide(name).c_str(), nullptr);
}

bool enter_folder(const std::string& path) {
  return SetCurrentDirectoryW(native_path(path).c_str()) != 0;
}

// Such a write only ever fails here.
void outlive_failed_writes() {}

// A crash then ends the process at once, with its own code and no dialog.
void forbid_core_files() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* exception) -> LONG {
    exit_at_once(static_cast<int>(exception->ExceptionRecord->ExceptionCode));
  });
  (void)std::signal(SIGSEGV, [](int) { exit_at_once(static_cast<int>(STATUS_ACCESS_VIOLATION)); });
  (void)std::signal(SIGABRT, [](int) { exit_at_once(static_cast<int>(0xC0000409)); });
}

void exit_at_once(int code) {
  TerminateProcess(GetCurrentProcess(), static_cast<UINT>(code));
  std::_Exit(code);
}

} // namespace wolf::platform
