#include "engine/config/last_good.hpp"

#include "engine/config/config.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/secrets.hpp"

namespace wolf {

std::string read_last_good(const std::string& path) {
  try {
    const auto info = path.empty() ? std::nullopt : platform::link_info(path);
    return info && info->type == platform::FileType::regular
               ? platform::read_file(path, config_size_limit).value_or("")
               : "";
  } catch (const Error&) {
    return "";
  }
}

void keep_last_good(const std::string& path, std::string_view text) {
  if (path.empty() || read_last_good(path) == text) {
    return;
  }
  // Deleted first, since an outdated copy is worse than none.
  platform::try_remove_file(path);
  try {
    if (!text.empty()) {
      platform::write_secret(path, text, platform::Durability::cached);
    }
  } catch (const Error&) {
    // Without a copy, a fault in the config pauses recording.
  }
}

} // namespace wolf
