#pragma once

#include <openwolf/host.hpp>

#include <string_view>

namespace wolf::knowledge {

// False in a hook, if writing the note would change what `git status` shows.
inline bool may_write(const Host& host, std::string_view name, EditOptions options = {}) {
  return host.invoke("host.may_write", Json::object({{"name", name}, {"derived", options.derived}}))
      .boolean();
}

} // namespace wolf::knowledge
