// `openwolf scan`.
#pragma once

#include "modules/index/anatomy/settings.hpp"

#include <openwolf/module.hpp>

#include <optional>

namespace wolf::anatomy {

// With a time limit, half of it is for reading files and the rest for their symbols.
Result scan(Host host, const Settings& settings, std::optional<int64_t> time_limit_ms = {});

// Lists how the files differ from the index, and changes nothing. `failed` if they do.
Result check(Host host, const Settings& settings);

} // namespace wolf::anatomy
