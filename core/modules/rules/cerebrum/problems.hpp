// What keeps the notes from doing what their author expects. Each problem names its file and fix.
#pragma once

#include "formats/cerebrum.hpp"

#include <openwolf/host.hpp>

#include <string>
#include <vector>

namespace wolf::cerebrum {

// In cerebrum.md, whose filtered text is `markdown`, and whose private rules are `hidden`.
std::vector<std::string> rule_problems(const Host& host, std::string_view markdown,
                                       const knowledge::Cerebrum& cerebrum,
                                       const std::vector<knowledge::Entry>& hidden);
// Scopes that match no file. This lists the project's files, so it is not for hooks.
std::vector<std::string> scope_problems(const Host& host, std::vector<knowledge::Entry> rules);
// Other encodings, CR line ends and conflict markers, in every Markdown note of up to `largest`
// bytes.
std::vector<std::string> note_problems(const Host& host, uint64_t largest = UINT64_MAX);

// Tells the user, once a session for each.
void tell_problems(const Host& host, const std::vector<std::string>& problems);

} // namespace wolf::cerebrum
