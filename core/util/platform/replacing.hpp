// Rewriting a file that an editor, which knows none of our locks, may be changing too.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wolf::platform {

enum class Appended : uint8_t { is_kept, is_a_change };

// As `write_file`, for a file that held `before`, or was missing. Text that someone appends
// meanwhile can be kept, after `after`. Any other change stays as they made it, and this says
// false.
bool replace_unless_changed(const std::string& path, std::optional<std::string_view> before,
                            std::string_view after, Appended appended, bool is_synced);

} // namespace wolf::platform
