#include "supervision/supervisor.hpp"

#include "lib/platform/clock.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/process.hpp"
#include "lib/text/strings.hpp"
#include "project/locations.hpp"
#include "supervision/streams.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sys/time.h>
#include <unistd.h>

extern "C" char** environ; // NOLINT(readability-redundant-declaration): only glibc declares it

namespace wolf::supervisor {
namespace {

// Holds "WORK," for finished work and "PLUGIN:CODE," for each casualty.
constexpr std::string_view variable = "OPENWOLF_RESTARTED=";

struct Cause {
  int signal;
  char code;
  std::string_view text;
};

constexpr int exited = 0;
constexpr std::array<Cause, 8> causes = {{{SIGALRM, 'h', "missed its deadline"},
                                          {SIGSEGV, 's', "crashed (segmentation fault)"},
                                          {SIGABRT, 'a', "crashed (abort)"},
                                          {SIGBUS, 'b', "crashed (bus error)"},
                                          {SIGFPE, 'f', "crashed (arithmetic error)"},
                                          {SIGILL, 'i', "crashed (illegal instruction)"},
                                          {SIGTRAP, 't', "crashed (trap)"},
                                          {exited, 'x', "ended the process"}}};

// All that the handler needs, in static storage, because the heap may be what broke.
struct {
  bool started = false;
  char** argv = nullptr;
  const char* executable = nullptr;
  std::string_view input;
  int exit_code = 0;
  int64_t deadline_ms = 2000;
  std::array<char, 4096> history{};
  std::array<char*, 4096> environment{};
  std::array<char, 65536> stack{}; // For a plugin that overflows the real one.
} state;

std::atomic<const Watch*> innermost = nullptr;

bool remember(std::string_view text) {
  const size_t used = std::strlen(state.history.data());
  if (used + text.size() >= state.history.size()) {
    return false;
  }
  std::ranges::copy(text, state.history.begin() + used);
  return true;
}

void set_timer(int64_t milliseconds) {
  itimerval timer{};
  timer.it_value = {milliseconds / 1000, static_cast<suseconds_t>(milliseconds % 1000 * 1000)};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

[[noreturn]] void restart_without(const char* plugin, char code) {
  set_timer(0);
  const int input = streams::unnamed_file();
  const std::array<char, 3> ending = {':', code, ','};
  if (remember(plugin) && remember({ending.data(), ending.size()}) &&
      platform::write_all(input, state.input)) {
    lseek(input, 0, SEEK_SET);
    dup2(input, STDIN_FILENO);
    streams::release();
    size_t count = 0;
    state.environment.at(count++) = state.history.data();
    for (char** each = environ; *each != nullptr && count + 1 < state.environment.size(); ++each) {
      state.environment.at(count++) = *each;
    }
    execve(state.executable, state.argv, state.environment.data());
  }
  _exit(state.exit_code);
}

void on_fault(int signal) {
  const char* plugin = culprit(signal == SIGALRM);
  if (plugin != nullptr) {
    restart_without(plugin, std::ranges::find(causes, signal, &Cause::signal)->code);
  }
  if (signal != SIGALRM && signal != exited) {
    _exit(state.exit_code);
  }
}

History history_of(std::string_view written) {
  History history;
  for (const std::string_view item : text::split(written, ',')) {
    const size_t colon = item.find(':');
    const auto* cause = std::ranges::find(causes, item.empty() ? ' ' : item.back(), &Cause::code);
    if (colon != std::string_view::npos && cause != causes.end()) {
      history.casualties.push_back(
          {std::string(item.substr(0, colon)), cause->signal == SIGALRM, std::string(cause->text)});
    } else if (!item.empty()) {
      history.finished.emplace_back(item);
    }
  }
  return history;
}

} // namespace

const char* culprit(bool hung) {
  // A hang belongs to the innermost plugin that has used a real share of the time: a slow module
  // is often caught inside one of its many short calls to the privacy filter.
  const int64_t long_ago = platform::monotonic_ns() - state.deadline_ms * 1'000'000 / 2;
  const Watch* watch = innermost;
  while (hung && watch != nullptr && watch->outer_ != nullptr && watch->started_ns_ > long_ago) {
    watch = watch->outer_;
  }
  return watch != nullptr ? watch->plugin_ : nullptr;
}

History start(char** argv, std::string_view input, int exit_code) {
  const std::string name(variable.substr(0, variable.size() - 1));
  const std::string earlier = platform::environment(name.c_str());
  unsetenv(name.c_str());
  remember(variable);
  remember(earlier);
  state.started = true;
  state.argv = argv;
  state.executable = executable_path().c_str();
  state.input = input;
  state.exit_code = exit_code;

  stack_t stack{};
  stack.ss_sp = state.stack.data();
  stack.ss_size = state.stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = on_fault;
  // A signal that is blocked in its handler would stay blocked in the next run.
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const Cause& cause : causes) {
    if (cause.signal != exited) {
      sigaction(cause.signal, &action, nullptr);
    }
  }
  (void)std::atexit([] { on_fault(exited); });
  return history_of(earlier);
}

void set_deadline(int64_t milliseconds) { state.deadline_ms = milliseconds; }

void mark_finished(std::string_view work) {
  if (state.started) {
    remember(std::string(work) + ",");
  }
}

Watch::Watch(const std::string& plugin)
    : plugin_(plugin.c_str()), started_ns_(platform::monotonic_ns()), outer_(innermost) {
  // The timer is left running afterwards; it is harmless when no plugin is being watched.
  if (state.started && outer_ == nullptr) {
    set_timer(state.deadline_ms);
  }
  innermost = this;
}

Watch::~Watch() { innermost = outer_; }

} // namespace wolf::supervisor
