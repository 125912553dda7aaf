// Programs that find another program, or set up its surroundings, and then run it: npx, `uv run`,
// `find -exec`. Unlike sudo or env, each is a command in its own right too.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace wolf::shell {

struct Launched {
  std::string launcher; // Such as "uv run".
  std::string script;
  bool elsewhere = false; // In a container, or in a folder that only the launcher knows.
};

// `words` start with the program.
std::optional<Launched> launched_by(std::span<const std::string> words);

} // namespace wolf::shell
