#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Outlives a plugin that crashes, exits or hangs. The process is then past repair, so the signal
// handler replaces it with a fresh run of the same command, which is told whom to leave out. A
// supervising parent would be simpler, but its fork would be paid by every healthy hook. This is no
// sandbox: a plugin can do whatever the user can.
namespace wolf::supervisor {

struct Casualty {
  std::string plugin;
  bool hung = false;
  std::string cause;
};

// What earlier runs of this command have found.
struct History {
  std::vector<Casualty> casualties; // The last is new to this run.
  std::vector<std::string> finished;
};

// From here on, faults in a watched plugin restart the command with `input` as its standard
// input, which must stay alive. A fault outside any plugin ends it with `exit_code`.
History start(char** argv, std::string_view input, int exit_code);
// A restart gets this in place of the first input.
void set_input(std::string input);
void set_deadline(int64_t milliseconds);
// Tells later runs that this work must not be repeated.
void mark_finished(std::string_view work);

// The plugin to blame for a fault at this moment, or null.
const char* culprit(bool hung);

// Blames `plugin`, whose name must stay alive, for what happens while the object lives.
class Watch {
public:
  explicit Watch(const std::string& plugin);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();

private:
  friend const char* culprit(bool hung);

  const char* plugin_;
  int64_t started_ns_;
  const Watch* outer_;
};

} // namespace wolf::supervisor
