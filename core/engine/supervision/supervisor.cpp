#include "engine/supervision/supervisor.hpp"

#include "engine/project/locations.hpp"
#include "engine/supervision/streams.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/faults.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace wolf::supervisor {
namespace {

using platform::Fault;

// Holds "WORK," for finished work and "PLUGIN:CODE," for each casualty.
constexpr std::string_view variable = "OPENWOLF_RESTARTED=";

struct Cause {
  Fault fault;
  char code;
  std::string_view text;
};

constexpr std::array<Cause, 8> causes = {
    {{Fault::timer, 'h', "missed its deadline"},
     {Fault::segmentation, 's', "crashed (segmentation fault)"},
     {Fault::abort, 'a', "crashed (abort)"},
     {Fault::bus, 'b', "crashed (bus error)"},
     {Fault::arithmetic, 'f', "crashed (arithmetic error)"},
     {Fault::illegal_instruction, 'i', "crashed (illegal instruction)"},
     {Fault::trap, 't', "crashed (trap)"},
     {Fault::exit, 'x', "ended the process"}}};

// All that the handler needs, in static storage, because the heap may be what broke.
struct {
  bool started = false;
  char** argv = nullptr;
  const char* executable = nullptr;
  std::string_view input;
  int exit_code = 0;
  int64_t deadline_ms = 2000;
  std::array<char, 4096> history{};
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

[[noreturn]] void restart_without(const char* plugin, char code) {
  platform::set_fault_timer(0);
  const platform::Descriptor input = platform::unnamed_file();
  const std::array<char, 3> ending = {':', code, ','};
  if (remember(plugin) && remember({ending.data(), ending.size()}) &&
      platform::write_all(input.number(), state.input)) {
    platform::seek_to(input.number(), 0);
    platform::redirect(platform::standard_input, input.number());
    streams::release();
    platform::replace_process(state.executable, state.argv, state.history.data());
  }
  platform::exit_at_once(state.exit_code);
}

void on_fault(Fault fault) {
  const char* plugin = culprit(fault == Fault::timer);
  if (plugin != nullptr) {
    restart_without(plugin, std::ranges::find(causes, fault, &Cause::fault)->code);
  }
  if (fault != Fault::timer && fault != Fault::exit) {
    platform::exit_at_once(state.exit_code);
  }
}

History history_of(std::string_view written) {
  History history;
  for (const std::string_view item : text::split(written, ',')) {
    const size_t colon = item.find(':');
    const auto* cause = std::ranges::find(causes, item.empty() ? ' ' : item.back(), &Cause::code);
    if (colon != std::string_view::npos && cause != causes.end()) {
      history.casualties.push_back({std::string(item.substr(0, colon)),
                                    cause->fault == Fault::timer, std::string(cause->text)});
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
  platform::unset_environment(name.c_str());
  remember(variable);
  remember(earlier);
  state.started = true;
  state.argv = argv;
  state.executable = executable_path().c_str();
  state.input = input;
  state.exit_code = exit_code;
  platform::catch_faults(on_fault);
  return history_of(earlier);
}

void set_input(std::string input) {
  static std::string kept;
  kept = std::move(input);
  state.input = kept;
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
    platform::set_fault_timer(state.deadline_ms);
  }
  innermost = this;
}

Watch::~Watch() { innermost = outer_; }

} // namespace wolf::supervisor
