#include "cli/command.hpp"

#include "config/toml.hpp"

namespace wolf::cli {

Json command_spec(std::string_view toml) { return parse_toml(toml); }

void require_sound_config(const Engine& engine) {
  if (!engine.config().damage().empty()) {
    throw Error(engine.config().damage().front());
  }
}

} // namespace wolf::cli
