// How to start Claude Code: for the user, and for one question.
#pragma once

#include "contracts/agent.hpp"

namespace wolf::claude {

agent::LaunchCommand::Reply launch_command(const agent::LaunchCommand::Request& request);
agent::ModelCommand::Reply model_command(const agent::ModelCommand::Request& request);
agent::ModelAnswer::Reply model_answer(const agent::ModelAnswer::Request& request);

} // namespace wolf::claude
