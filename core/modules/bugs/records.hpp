// Puts one report into the text of a bug log.
#pragma once

#include "formats/buglog.hpp"

#include <openwolf/json.hpp>

#include <string>
#include <string_view>

namespace wolf::bugs {

inline constexpr std::string_view empty_log = "{\n  \"version\": 1,\n  \"bugs\": []\n}";

struct Entered {
  std::string log;
  std::string id;
  int64_t occurrences = 1;
};

// `report` is a record of buglog.json whose `id` is only the random suffix so far. Entering it
// again changes nothing. Throws Error if the log is damaged.
Entered enter(std::string_view log, const Json& report, const knowledge::Redact& redact);

} // namespace wolf::bugs
