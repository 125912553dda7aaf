#pragma once

#include "contracts/fields.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace wolf::wiring {

// What unwiring cannot infer about a file. It holds nothing of the user's content, which may have
// keys in it.
struct Receipt {
  bool existed = false;
  int64_t new_folders = 0; // How many of the folders above the file we made.
  std::string added_root;  // The "{}" and line ends that we gave to a file without a value.
  // The containers that were empty, by "/key/key", with the white space that they held.
  std::map<std::string, std::string> empty_containers;
  std::optional<bool> holds_choice; // `openwolf context` has set a value in the file.
  WOLF_FIELDS(existed, new_folders, added_root, empty_containers, holds_choice)
};

} // namespace wolf::wiring
