#pragma once

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

// Offers the few entries and past bugs that name `path`. `candidates` come from Rulebook::notes_on.
// `told` holds the ids of rules that this reply quotes already.
void offer_file_notes(const Host& host, const Json& candidates, std::string_view path,
                      std::vector<std::string> told, Reply& reply);

} // namespace wolf::cerebrum
