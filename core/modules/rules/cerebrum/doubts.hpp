// Which entries name a file or a symbol that has gone or moved. What was seen of each name is kept
// in the state folder, so a search is made only for a new name or for one that has left its place.
#pragma once

#include "contracts/doubts.hpp"
#include "formats/cerebrum.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

// The reason for each doubtful entry, by its id. `entries` are all that cerebrum.md has.
std::map<std::string, std::string> doubts_about(const Host& host,
                                                const std::vector<knowledge::Entry>& entries,
                                                const open::Doubts::Request& effort = {});

// Looks up a new entry's names while they are there to be seen.
void note_anchors(const Host& host, const std::string& id);

// For the hook of a tool call, which searches nothing. A doubtful entry is marked, and gives way to
// other notes.
void offer_entry(const Host& host, const Json& note, std::string_view subject, int32_t priority,
                 Reply& reply);

} // namespace wolf::cerebrum
