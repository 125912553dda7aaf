#pragma once

#include "formats/buglog.hpp"

namespace wolf::knowledge {

// Filters a record's fields as one text, since a private block may span them.
std::vector<std::string> redacted_together(const std::vector<std::string>& fields,
                                           const Redact& redact);

} // namespace wolf::knowledge
