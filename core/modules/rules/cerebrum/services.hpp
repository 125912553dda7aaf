// What the module answers: events, commands and services.
#pragma once

#include "contracts/cerebrum.hpp"
#include "contracts/changes.hpp"
#include "contracts/check.hpp"
#include "contracts/open.hpp"
#include "contracts/protected_paths.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

// `has_seen_command`: this hook has judged a shell command, and so the paths that it writes.
void answer_event(const Host& host, const Event& event, bool has_seen_command, Reply& reply);

Result suggest_rules(const Host& host, const Json& arguments);
Result remember(const Host& host, const Remember::Request& request);
Result forget(const Host& host, const Forget::Request& request);
Result check_files(const Host& host, const CheckFiles::Request& request);
Result list_rules(const Host& host, const Rules::Request& request);

JudgeChanges::Reply judge_changes(const Host& host, const JudgeChanges::Request& request);
JudgePaths::Reply judge_paths(const Host& host, const JudgePaths::Request& request);

open::Init::Reply init(const Host& host);
open::Status::Reply status(const Host& host);
open::Digest::Reply digest(const Host& host, std::string_view lang);

} // namespace wolf::cerebrum
