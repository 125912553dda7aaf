#include "util/platform/process.hpp"

#include "util/platform/files.hpp"
#include "util/platform/forks.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

namespace wolf::platform {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_on_path(const std::string& program) {
  const std::string folders = environment("PATH");
  return std::ranges::any_of(text::split(folders, ':'), [&](std::string_view folder) {
    return folder.starts_with('/') && is_file(join_path(folder, program));
  });
}

std::string home_folder() {
  const std::string home = environment("HOME");
  return home.empty() ? home : real_path(home);
}

std::string current_folder() { return real_path("."); }

std::optional<std::string> output_of(const std::vector<std::string>& command) {
  auto [reader, writer] = open_pipe();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, writer.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<char*> arguments;
  for (const std::string& argument : command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(),
                                 environment_entries());
  posix_spawn_file_actions_destroy(&actions);
  writer = Descriptor();
  if (error != 0) {
    return std::nullopt;
  }

  std::string output = read_all(reader.number(), SIZE_MAX);
  const Ending ending = wait_for_fork(child);
  return ending.exit_code == 0 && ending.signal.empty() ? std::optional(std::move(output))
                                                        : std::nullopt;
}

} // namespace wolf::platform
