// The module's commands and services, by the names in plugin.toml.
#pragma once

#include <openwolf/module.hpp>

namespace wolf::recall {

Result recall(const Host& host, const Json& arguments);
Result recall_as_tool(const Host& host, const Json& arguments);
Result recall_conversations(const Host& host, const Json& arguments);
// What `recall --all` runs in each other project.
Result recall_in_project(const Host& host, const Json& arguments);
Result list_entries(const Host& host, const Json& arguments);

Result index_sessions(const Host& host, const Json& arguments);
Result list_sessions(const Host& host, const Json& arguments);
Result show_session(const Host& host, const Json& arguments);
Result forget_session(const Host& host, const Json& arguments);
Result tell_if_own(const Host& host, const Json& arguments);
// Between a project and the notes of `openwolf run`; see anywhere.hpp.
Result tell_if_kept(const Host& host, const Json& arguments);
Result list_sessions_of_projects(const Host& host, const Json& arguments);
Result drop_forgotten(const Host& host, const Json& arguments);

Result memory_health(const Host& host, const Json& arguments);
Result read_memory(const Host& host, const Json& arguments);

// Takes in what is new in the event's transcript.
void keep_conversation(const Host& host, const Event& event);

} // namespace wolf::recall
