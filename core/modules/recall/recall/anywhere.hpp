// The notes of `openwolf run` take in the conversations of all folders, so what the user decided in
// a project has to hold there too.
#pragma once

#include "modules/recall/recall/conversations.hpp"

#include <set>

namespace wolf::recall {

// Whether `openwolf run` has made them yet.
bool has_shared_notes();

// "AGENT SESSION"
std::string key_of(const Transcript& transcript);

// `keeping_none` are those that keep no conversations.
enum class Projects : uint8_t { all, keeping_none };
// Empty in a project's own notes.
std::set<std::string> sessions_of_projects(const Host& host, Projects which);

std::set<std::string> sessions_forgotten_anywhere(const Host& host);
void forget_anywhere(const Host& host, const Transcript& transcript);

} // namespace wolf::recall
