#pragma once

#include <string>
#include <string_view>

namespace wolf::platform {

// As `write_file`, but for its owner's eyes alone, and never through a link.
void write_secret(const std::string& path, std::string_view bytes);

} // namespace wolf::platform
