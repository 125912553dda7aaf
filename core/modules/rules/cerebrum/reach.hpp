// Where a rule holds. `openwolf run` keeps one cerebrum.md for all folders that are no project, so
// a rule that is added there names its folder with `for-folder`.
#pragma once

#include "contracts/cerebrum.hpp"
#include "formats/checks.hpp"

#include <openwolf/host.hpp>

#include <optional>
#include <string>
#include <vector>

namespace wolf::cerebrum {

// For a compiled rule, which has "globs" and "folders".
bool holds_for_file(const Host& host, const Json& rule, std::string_view path);
bool holds_in_project(const Host& host, const std::vector<std::string>& folders);

// The patterns of one kind; for one that names files, its single globs.
std::vector<std::string> places_in(const std::vector<knowledge::Check>& checks,
                                   knowledge::CheckKind kind);
// How many of `files` the checks' scope matches.
int64_t count_in_scope(const Host& host, const std::vector<knowledge::Check>& checks,
                       const std::vector<std::string>& files,
                       knowledge::CheckKind kind = knowledge::CheckKind::glob);

// Keeps the folder in the session's log, for a rule that is learned from it later.
void record_folder(const Host& host);
// None in a project. `session` is the one that the rule was learned from, if any.
std::optional<std::string> folder_for_new_rule(const Host& host,
                                               const std::optional<Remember::Origin>& session);

} // namespace wolf::cerebrum
