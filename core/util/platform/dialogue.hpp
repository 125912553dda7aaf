// A short-lived program that we talk to over its standard streams.
#pragma once

#include "util/platform/launch.hpp"
#include "util/platform/pipes.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

// The program and all that it starts are killed when this object goes, and also when we crash, are
// killed or restart.
class Dialogue {
public:
  struct Printed {
    std::string output;
    std::string errors;
  };

  // The program is named by its path. It gets only the launch's variables, and on Windows those
  // without which no program runs. Throws Error if it cannot be started.
  explicit Dialogue(const Launch& launch);
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  ~Dialogue();

  // These never wait: `listen` hands the bytes over as the program takes them.
  void send(std::string_view bytes) { unsent_ += bytes; }
  void close_input();

  // Waits a moment for the program to print. None once it has ended and all of that was given.
  std::optional<Printed> listen();
  // For after `listen` has given none.
  const Ending& ending() const { return ending_; }

private:
  struct Program;

  void hand_over();
  bool has_ended();

  std::unique_ptr<Program> program_;
  std::string unsent_;
  size_t sent_ = 0;
  Ending ending_;
};

} // namespace wolf::platform
