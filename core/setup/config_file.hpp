#pragma once

#include "engine/host/engine.hpp"

#include <string>

namespace wolf {

// Throws Error if a config file cannot be read, since the command would run without it.
void require_sound_config(const Engine& engine);

// Writes `value` into the project's config.toml, or the user's, and gives that file's path. A null
// value removes the key.
std::string store_setting(Engine& engine, const Setting& setting, const Json& value, bool for_user);

// Switches a plugin in the project, or for the user. Where the other layers already say so, the
// key is removed instead, so that enabling undoes disabling. Gives the file's path.
std::string switch_plugin(Engine& engine, const Manifest& plugin, bool enabled, bool for_user);

// A new project's config.toml: every setting that a project may change, commented out.
std::string commented_config(const Catalog& catalog);

} // namespace wolf
