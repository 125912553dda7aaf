// `openwolf scan`.
#pragma once

#include "modules/anatomy/settings.hpp"

#include <openwolf/module.hpp>

#include <optional>

namespace wolf::anatomy {

// The first line of the text is a summary. Symbols come last, and take at most `symbol_time_ms`.
Result scan(Host host, const Settings& settings, std::optional<int64_t> symbol_time_ms = {});

// Lists how the files differ from the index, and changes nothing. `failed` if they do.
Result check(Host host, const Settings& settings);

} // namespace wolf::anatomy
