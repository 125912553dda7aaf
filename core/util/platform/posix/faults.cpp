#include "util/platform/faults.hpp"

#include "util/platform/posix/spawn.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <sys/time.h>
#include <unistd.h>

namespace wolf::platform {
namespace {

// In the order of Fault.
constexpr std::array<int, 7> signals = {SIGALRM, SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
static_assert(signals.size() == static_cast<size_t>(Fault::exit));

// In static storage, because the heap or the stack may be what broke.
void (*fault_handler)(Fault) = nullptr;
std::array<char, 65536> handler_stack{};
std::array<char*, 4096> next_environment{};

void on_signal(int signal) {
  fault_handler(static_cast<Fault>(std::ranges::find(signals, signal) - signals.begin()));
}

} // namespace

void catch_faults(void (*handler)(Fault)) {
  fault_handler = handler;
  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_signal;
  // A signal that is blocked in its handler would stay blocked in the next run.
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : signals) {
    sigaction(signal, &action, nullptr);
  }
  (void)std::atexit([] { fault_handler(Fault::exit); });
}

void set_fault_timer(int64_t milliseconds) {
  itimerval timer{};
  timer.it_value = {milliseconds / 1000, static_cast<suseconds_t>(milliseconds % 1000 * 1000)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

void replace_process(const char* executable, char** argv, char* variable) {
  size_t count = 0;
  next_environment.at(count++) = variable;
  for (char** each = own_environment(); *each != nullptr && count + 1 < next_environment.size();
       ++each) {
    next_environment.at(count++) = *each;
  }
  execve(executable, argv, next_environment.data());
}

} // namespace wolf::platform
