// A checkpoint is {id, agent, session, time, goal, files, more_files, failing, answer, branch,
// commit}, made from the session's log alone.
#pragma once

#include <openwolf/event.hpp>
#include <openwolf/host.hpp>

namespace wolf::handoff {

// Keeps what a prompt, a command or a turn's end adds to the picture.
void observe(const Host& host, const Event& event);
// Null if nothing has been asked or done.
Json checkpoint_of(const Host& host, const Event& event);

// Whether the user lets prompts and answers be kept.
bool keeps_words(const Host& host);

} // namespace wolf::handoff
