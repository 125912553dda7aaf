// What a sentence names, judged by its looks: a command, a piece of code or a path.
#pragma once

#include "formats/checks.hpp"
#include "formats/sentences.hpp"

#include <optional>
#include <string>
#include <vector>

namespace wolf::knowledge {

// Takes "`a`, `b` or `c`". Without backticks, only what cannot be English counts, such as npm or
// console.log. A comma alone makes no list, since it may just as well introduce the fix.
std::vector<std::string> take_mentions(Terms& terms);

bool is_package_manager(std::string_view name);

// Each gives nothing if the mention is of another kind, has a placeholder, or would match too much.
// `is_run` tells that the sentence calls it a command, so its program need not be a known one.
std::optional<Check> as_command(std::string_view mention, bool is_run = false);
std::optional<Check> as_code(std::string_view mention);
std::optional<std::string> as_path(std::string_view mention);

} // namespace wolf::knowledge
