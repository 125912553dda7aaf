#pragma once

#include "contracts/agent.hpp"
#include "contracts/usage.hpp"

#include <openwolf/adapter.hpp>

namespace wolf::agent {

// An adapter with the services that all of ours offer.
class FullAdapter : public Adapter {
public:
  Result invoke(std::string_view name, const Json& arguments) override;

private:
  virtual ReadTranscript::Reply transcript_read(const ReadTranscript::Request& request) = 0;
  virtual ListTranscripts::Reply transcript_list(const ListTranscripts::Request& request) = 0;
  virtual usage::Read::Reply usage_read(const usage::Read::Request& request) = 0;
  virtual Standing::Reply context_standing() = 0;
  virtual Framing::Reply context_framing() = 0;
  virtual LaunchCommand::Reply launch_command(const LaunchCommand::Request& request) = 0;
  virtual SkillsFolder::Reply skills_folder() = 0;
};

// An answer as a hook prints it for the agents that show the user its `systemMessage`. Empty if
// there is nothing to say.
std::string printed(Json output, const Answer& answer);

} // namespace wolf::agent
