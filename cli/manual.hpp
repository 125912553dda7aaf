// Texts that are generated from the commands' definitions.
#pragma once

#include <openwolf/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace wolf::cli {

// Each has the form of a manifest's [[commands]] entry, with --json and --help among its arguments.
using Specs = std::vector<Json>;

// `shell` is bash, zsh or fish.
std::string completion_script(std::string_view shell, const Specs& specs);
std::string man_page(const Specs& specs);

} // namespace wolf::cli
