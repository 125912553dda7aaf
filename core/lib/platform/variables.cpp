#include "lib/platform/variables.hpp"

#include <unistd.h>

namespace wolf::platform {

std::vector<std::string> variables_after(std::string_view prefix) {
  std::vector<std::string> names;
  for (char** each = environ; *each != nullptr; ++each) {
    if (const std::string_view variable = *each; variable.starts_with(prefix)) {
      names.emplace_back(variable.substr(prefix.size(), variable.find('=') - prefix.size()));
    }
  }
  return names;
}

} // namespace wolf::platform
