// A short-lived program that we talk to over its standard streams.
#pragma once

#include "util/platform/forks.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::platform {

// The program and its process group are killed when this object goes, and also when we crash, are
// killed or restart.
class Dialogue {
public:
  struct Printed {
    std::string output;
    std::string errors;
  };

  // The program is named by its path. It gets only these "NAME=VALUE" variables. Throws Error if it
  // cannot be started.
  Dialogue(std::vector<std::string> command, std::vector<std::string> variables,
           const std::string& folder);

  // These never wait: `listen` hands the bytes over as the program takes them.
  void send(std::string_view bytes) { unsent_ += bytes; }
  void close_input() { input_.writer = Descriptor(); }

  // Waits a moment for the program to print. None once it has ended and all of that was given.
  std::optional<Printed> listen();
  // For after `listen` has given none.
  const Ending& ending() const { return ending_; }

private:
  // A fork of ours leads the group, and kills it when its pipe from us closes.
  struct Group {
    Group();
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group();

    Pipe lifeline = open_pipe();
    int leader = 0;
    int program = 0; // 0 once it has been waited for.
  };

  void hand_over();
  bool has_ended();

  Group group_; // First, so that its leader holds none of the other pipes.
  // We keep the reading end too, so that no write to it raises SIGPIPE.
  Pipe input_ = open_pipe();
  Pipe output_ = open_pipe();
  Pipe errors_ = open_pipe();
  std::string unsent_;
  size_t sent_ = 0;
  Ending ending_;
};

} // namespace wolf::platform
