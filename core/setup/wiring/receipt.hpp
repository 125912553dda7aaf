#pragma once

#include <openwolf/json.hpp>

#include <cstdint>
#include <map>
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

  Json to_json() const;
  // Takes only what could have come from `to_json`, since it is written into settings.
  static Receipt from_json(const Json& json);
};

} // namespace wolf::wiring
