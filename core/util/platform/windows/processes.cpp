#include "util/platform/windows/processes.hpp"

#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/platform/roots.hpp"
#include "util/platform/self.hpp"
#include "util/platform/windows/native.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <cstring>

namespace wolf::platform {
namespace {

// As the C library splits it again. A batch file goes through cmd, which takes a doubled quote in
// place of an escaped one, and would put a variable's value between two percent signs.
std::string quoted_argument(std::string_view word, bool for_batch) {
  const bool is_plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return text::is_word(c) || std::string_view("-./:@+").find(c) != std::string_view::npos;
  });
  if (is_plain) {
    return std::string(word);
  }
  std::string result = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') {
      result.append(backslashes, '\\') += for_batch ? '"' : '\\';
    } else if (for_batch && c == '%') {
      result += "%%cd:~,";
    } else if (for_batch && (c == '\n' || c == '\r')) {
      throw Error("a batch file cannot be given an argument with a line break");
    }
    backslashes = c == '\\' ? backslashes + 1 : 0;
    result += c;
  }
  return result.append(backslashes, '\\') + "\"";
}

// The program's file, and the line for it. The working folder is never searched.
std::pair<std::wstring, std::wstring> command_line(const Launch& launch) {
  const std::string& name = launch.command.front();
  const auto path = launch.environment.find("PATH");
  const std::string program =
      file_name_of(name) != name
          ? program_at(real_path(join_path(launch.folder, name)))
          : find_program(name,
                         path != launch.environment.end() ? path->second : environment("PATH"));
  if (program.empty()) {
    SetLastError(ERROR_FILE_NOT_FOUND);
    fail("start", name);
  }
  const bool is_batch = text::is_listed(extension_of(program), "bat cmd");
  std::string line = "\"" + narrow(native_path(program)) + "\"";
  for (size_t index = 1; index < launch.command.size(); ++index) {
    line += " " + quoted_argument(launch.command[index], is_batch);
  }
  return is_batch ? std::pair(native_path(find_program("cmd", system_path())),
                              wide("cmd.exe /d /e:on /v:off /s /c \"" + line + "\""))
                  : std::pair(native_path(program), wide(line));
}

std::wstring environment_block(const Launch& launch, bool inherits) {
  constexpr std::string_view needed =
      "appdata comspec localappdata pathext programdata systemdrive "
      "systemroot temp tmp userprofile windir";
  std::map<std::string, std::string> entries; // Names are the same in any letter case.
  for (const std::string& entry : environment_entries()) {
    const std::string name = text::lower(entry.substr(0, entry.find('=', 1)));
    if (inherits || text::is_listed(name, needed)) {
      entries[name] = entry;
    }
  }
  for (const auto& [name, value] : launch.environment) {
    entries[text::lower(name)] = name + "=" + value;
  }
  std::wstring block;
  for (const auto& [name, entry] : entries) {
    block.append(wide(entry)).push_back(0);
  }
  return block + L'\0';
}

// How the C library's descriptors are handed down: a count, a byte of flags each, and the handles.
std::string descriptor_table(const std::vector<HANDLE>& handles) {
  constexpr char is_open = 0x01;
  constexpr char is_pipe = 0x08;
  constexpr char is_device = 0x40;
  const auto count = static_cast<int>(handles.size());
  std::string table(reinterpret_cast<const char*>(&count), sizeof count);
  for (HANDLE handle : handles) {
    const DWORD type = GetFileType(handle);
    table += static_cast<char>(
        is_open | (type == FILE_TYPE_PIPE ? is_pipe : (type == FILE_TYPE_CHAR ? is_device : 0)));
  }
  return table.append(reinterpret_cast<const char*>(handles.data()),
                      handles.size() * sizeof(HANDLE));
}

Descriptor job_that_kills() {
  Descriptor job = owned(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
  SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits,
                          sizeof limits);
  return job;
}

std::string_view crash_with(DWORD exit_code) {
  switch (exit_code) {
  case STATUS_ACCESS_VIOLATION:
  case STATUS_STACK_OVERFLOW:
    return "segmentation fault";
  case STATUS_ILLEGAL_INSTRUCTION:
    return "illegal instruction";
  case STATUS_INTEGER_DIVIDE_BY_ZERO:
    return "floating point exception";
  default:
    return exit_code >= 0xC0000000 && exit_code < 0xD0000000 ? "aborted" : "";
  }
}

} // namespace

Started start(const Launch& launch, const std::vector<int>& descriptors, Bond bond,
              bool inherits_variables) {
  auto [program, line] = command_line(launch);
  std::vector<Descriptor> copies;
  std::vector<HANDLE> handles;
  for (const int descriptor : descriptors) {
    HANDLE copy = nullptr;
    if (!DuplicateHandle(GetCurrentProcess(), handle_of(descriptor), GetCurrentProcess(), &copy, 0,
                         TRUE, DUPLICATE_SAME_ACCESS)) {
      fail("start", launch.command.front());
    }
    copies.push_back(owned(copy));
    handles.push_back(copy);
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<uint64_t> attributes(size / sizeof(uint64_t) + 1);
  std::string table = descriptor_table(handles);
  STARTUPINFOEXW setup{};
  setup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(setup.lpAttributeList, 2, 0, &size);
  UpdateProcThreadAttribute(setup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            handles.data(), handles.size() * sizeof(HANDLE), nullptr, nullptr);
  // If we are killed while the system starts a program, that stays suspended with all it has
  // inherited.
  const Descriptor guard = bond == Bond::outlives_us_once_started ? job_that_kills() : Descriptor();
  HANDLE guard_handle = handle_of(guard);
  if (guard) {
    UpdateProcThreadAttribute(setup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST,
                              static_cast<void*>(&guard_handle), sizeof guard_handle, nullptr,
                              nullptr);
  }
  const bool outlives_us = bond == Bond::outlives_us || bond == Bond::outlives_us_once_started;
  STARTUPINFOW& streams = setup.StartupInfo;
  streams.cb = sizeof setup;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = handles[0];
  streams.hStdOutput = handles[1];
  streams.hStdError = handles[2];
  streams.cbReserved2 = static_cast<WORD>(table.size());
  streams.lpReserved2 = reinterpret_cast<BYTE*>(table.data());

  // Without a console to share, a console program would open a window.
  const DWORD flags = (bond == Bond::ends_with_job ? CREATE_SUSPENDED : 0) |
                      CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT |
                      (bond == Bond::shares_console ? 0 : CREATE_NEW_PROCESS_GROUP) |
                      (outlives_us || GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
  std::wstring variables = environment_block(launch, inherits_variables);
  const std::wstring folder = native_path(launch.folder);
  PROCESS_INFORMATION made{};
  const auto create = [&, file = program.c_str(), words = line.data()](DWORD more) {
    return CreateProcessW(file, words, nullptr, nullptr, TRUE, flags | more, variables.data(),
                          folder.empty() ? nullptr : folder.c_str(), &streams, &made) != 0;
  };
  // An agent may have put us into a job that ends with it, and that may forbid leaving.
  const bool has_started = (outlives_us && create(CREATE_BREAKAWAY_FROM_JOB)) || create(0);
  const DWORD cause = GetLastError();
  DeleteProcThreadAttributeList(setup.lpAttributeList);
  if (!has_started) {
    SetLastError(cause);
    fail("start", launch.command.front());
  }
  if (guard) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    SetInformationJobObject(guard_handle, JobObjectExtendedLimitInformation, &limits,
                            sizeof limits);
  }
  const Descriptor thread = owned(made.hThread);
  Started started{owned(made.hProcess),
                  bond == Bond::ends_with_job ? job_that_kills() : Descriptor(),
                  static_cast<int>(made.dwProcessId)};
  if (started.job) {
    AssignProcessToJobObject(handle_of(started.job), made.hProcess);
  }
  ResumeThread(made.hThread);
  return started;
}

std::optional<Ending> Started::wait(int64_t timeout_ms) const {
  DWORD code = 0;
  if (WaitForSingleObject(handle_of(process),
                          timeout_ms < 0 ? INFINITE : static_cast<DWORD>(timeout_ms)) !=
          WAIT_OBJECT_0 ||
      !GetExitCodeProcess(handle_of(process), &code)) {
    return std::nullopt;
  }
  return Ending{static_cast<int>(code), std::string(crash_with(code))};
}

void Started::kill() const {
  constexpr UINT as_by_a_signal = 137;
  if (job) {
    TerminateJobObject(handle_of(job), as_by_a_signal);
  }
  TerminateProcess(handle_of(process), as_by_a_signal);
  wait(3000);
}

std::optional<std::string> take_waiting(int pipe) {
  DWORD waiting = 0;
  if (!PeekNamedPipe(handle_of(pipe), nullptr, 0, nullptr, &waiting, nullptr)) {
    return std::nullopt;
  }
  std::string bytes(waiting, '\0');
  bytes.resize(waiting == 0 ? 0
                            : static_cast<size_t>(std::max<int64_t>(system::read(pipe, bytes), 0)));
  return bytes;
}

std::wstring stop_event_of(int process) {
  return L"Local\\openwolf-stop-" + std::to_wstring(process);
}

} // namespace wolf::platform
