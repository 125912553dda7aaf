#pragma once

#include "modules/rules/cerebrum/rulebook.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

// Offers the few entries and past bugs that name `path`, its folder, its kind or a symbol in it.
// `told` holds the ids of rules that this reply quotes already.
void offer_file_notes(const Host& host, Rulebook& rulebook, std::string_view path,
                      std::vector<std::string> told, Reply& reply);

} // namespace wolf::cerebrum
