// Files and folders for their owner alone, whatever the umask.
#pragma once

#include "util/platform/files.hpp"

#include <string>
#include <string_view>

namespace wolf::platform {

// As `write_file`, but never through a link. The folders that it makes are private too.
void write_secret(const std::string& path, std::string_view bytes,
                  Durability durability = Durability::synced);
// With its missing parents. Says whether the folder is there now.
bool try_make_private_folders(const std::string& path);
// Leaves alone whatever has that name already.
void try_make_private_file(const std::string& path);

} // namespace wolf::platform
