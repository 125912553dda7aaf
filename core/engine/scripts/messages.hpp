// The JSON that passes between the host and a script. docs/sdk-reference.md specifies it.
#pragma once

#include <openwolf/module.hpp>

namespace wolf::script {

// The most replies in one answer, and the most questions in one call of a hook.
inline constexpr size_t most_messages = 1000;

Json event_message(const Event& event);
Json error_message(const Error& error);

// These throw Error, saying what is wrong, for a message of another shape.
void pass_replies(const Json& answer, Reply& reply);
Result result_in(const Json& answer);
Error error_in(const Json& message);
// Does what an "ask" message asks, with the rights of a module in a library.
Json serve_question(const Host& host, const Json& message);

} // namespace wolf::script
