#pragma once

#include <openwolf/adapter.hpp>

namespace wolf::agent {

// An adapter with the services that all of ours offer, which docs/adapter-services.md describes.
class FullAdapter : public Adapter {
public:
  Result invoke(std::string_view name, const Json& request) override;

private:
  virtual Json transcript_read(const Json& request) = 0;
  virtual Json transcript_list(const Json& request) = 0;
  virtual Json usage_read(const Json& request) = 0;
  virtual Json context_standing(const Json& request) = 0;
  virtual Json context_framing(const Json& request) = 0;
  virtual Json launch_command(const Json& request) = 0;
  virtual Json skills_folder(const Json& request) = 0;
};

// An answer as a hook prints it for the agents that show the user its `systemMessage`. Empty if
// there is nothing to say.
std::string printed(Json output, const Answer& answer);

} // namespace wolf::agent
