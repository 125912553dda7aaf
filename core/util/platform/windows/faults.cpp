#include "util/platform/faults.hpp"

#include "util/platform/descriptors.hpp"
#include "util/platform/self.hpp"
#include "util/platform/windows/native.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace wolf::platform {
namespace {

// In static storage, because the heap or the stack may be what broke.
void (*fault_handler)(Fault) = nullptr;
HANDLE watched_thread = nullptr;
HANDLE fault_timer = nullptr;
void* spare_stack = nullptr;
std::array<wchar_t, 32'768> next_program{};
std::array<wchar_t, 32'768> next_line{};

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  switch (exception->ExceptionRecord->ExceptionCode) {
  case EXCEPTION_STACK_OVERFLOW:
    if (IsThreadAFiber()) {
      SwitchToFiber(spare_stack);
    }
    fault_handler(Fault::segmentation);
    break;
  case EXCEPTION_ACCESS_VIOLATION:
    fault_handler(Fault::segmentation);
    break;
  case EXCEPTION_IN_PAGE_ERROR:
    fault_handler(Fault::bus);
    break;
  case EXCEPTION_INT_DIVIDE_BY_ZERO:
  case EXCEPTION_INT_OVERFLOW:
    fault_handler(Fault::arithmetic);
    break;
  case EXCEPTION_ILLEGAL_INSTRUCTION:
  case EXCEPTION_PRIV_INSTRUCTION:
    fault_handler(Fault::illegal_instruction);
    break;
  case EXCEPTION_BREAKPOINT:
    fault_handler(Fault::trap);
    break;
  default:
    break;
  }
  return EXCEPTION_CONTINUE_SEARCH;
}

// The thread is stopped while it holds no lock on the heap, which starting a program needs.
DWORD WINAPI watch_the_time(void* /*nothing*/) {
  while (WaitForSingleObject(fault_timer, INFINITE) == WAIT_OBJECT_0) {
    CONTEXT context{};
    context.ContextFlags = CONTEXT_CONTROL;
    HeapLock(GetProcessHeap());
    SuspendThread(watched_thread);
    GetThreadContext(watched_thread, &context); // Waits until it has really stopped.
    HeapUnlock(GetProcessHeap());
    fault_handler(Fault::timer);
    ResumeThread(watched_thread);
  }
  return 0;
}

// Their locks would hold up the next run, for which this process has to wait.
void close_files() {
  constexpr LONG most_handles = 16'384;
  for (LONG number = 4; number < 4 * most_handles; number += 4) {
    HANDLE handle = LongToHandle(number);
    if (handle != handle_of(standard_input) && handle != handle_of(standard_output) &&
        handle != handle_of(standard_error) && GetFileType(handle) == FILE_TYPE_DISK) {
      CloseHandle(handle);
    }
  }
}

} // namespace

void catch_faults(void (*handler)(Fault)) {
  fault_handler = handler;
  ConvertThreadToFiber(nullptr);
  spare_stack = CreateFiber(
      0,
      [](void* /*nothing*/) {
        fault_handler(Fault::segmentation);
        exit_at_once(static_cast<int>(STATUS_STACK_OVERFLOW));
      },
      nullptr);
  AddVectoredExceptionHandler(1, on_exception);
  (void)std::signal(SIGSEGV, [](int) { fault_handler(Fault::segmentation); });
  (void)std::signal(SIGABRT, [](int) { fault_handler(Fault::abort); });
  (void)std::atexit([] { fault_handler(Fault::exit); });
  DuplicateHandle(GetCurrentProcess(), GetCurrentThread(), GetCurrentProcess(), &watched_thread, 0,
                  FALSE, DUPLICATE_SAME_ACCESS);
  fault_timer = CreateWaitableTimerW(nullptr, FALSE, nullptr);
  CloseHandle(CreateThread(nullptr, 0, watch_the_time, nullptr, 0, nullptr));
}

void set_fault_timer(int64_t milliseconds) {
  LARGE_INTEGER from_now{};
  from_now.QuadPart = -milliseconds * 10'000;
  if (milliseconds == 0) {
    CancelWaitableTimer(fault_timer);
  } else {
    SetWaitableTimer(fault_timer, &from_now, 0, nullptr, nullptr, FALSE);
  }
}

void replace_process(const char* /*executable*/, char** /*argv*/, char* variable) {
  char* sign = std::strchr(variable, '=');
  *sign = '\0';
  SetEnvironmentVariableA(variable, sign + 1);
  *sign = '=';
  GetModuleFileNameW(nullptr, next_program.data(), next_program.size());
  lstrcpynW(next_line.data(), GetCommandLineW(), next_line.size());
  close_files();
  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = handle_of(standard_input);
  streams.hStdOutput = handle_of(standard_output);
  streams.hStdError = handle_of(standard_error);
  for (HANDLE stream : {streams.hStdInput, streams.hStdOutput, streams.hStdError}) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  PROCESS_INFORMATION next{};
  if (DWORD code = 1; CreateProcessW(next_program.data(), next_line.data(), nullptr, nullptr, TRUE,
                                     GetConsoleCP() == 0 ? DETACHED_PROCESS : 0, nullptr, nullptr,
                                     &streams, &next)) {
    WaitForSingleObject(next.hProcess, INFINITE);
    GetExitCodeProcess(next.hProcess, &code);
    exit_at_once(static_cast<int>(code));
  }
}

} // namespace wolf::platform
