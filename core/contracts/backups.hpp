// Copies of the notes.
#pragma once

#include "contracts/service.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::backups {

// Copies the notes and the project's `files`, and gives the backup's name.
struct Create {
  static constexpr std::string_view name = "backups.create";
  struct Request {
    std::vector<std::string> files{};
    WOLF_FIELDS(files)
  };
  struct Reply {
    std::string name{};
    WOLF_FIELDS(name)
  };
};

// Puts a backup back; without a name, the command lists the backups instead.
struct Restore {
  static constexpr std::string_view name = "restore";
  struct Request {
    std::optional<std::string> backup{};
    std::vector<std::string> only{};
    bool dry_run = false;
    WOLF_FIELDS(backup, only, dry_run)
  };
  struct Reply {
    std::string backup{};
    std::vector<std::string> files{};
    OrNull<std::string> saved_as{};
    bool dry_run = false;
    WOLF_FIELDS(backup, files, saved_as, dry_run)
  };
};

} // namespace wolf::backups
