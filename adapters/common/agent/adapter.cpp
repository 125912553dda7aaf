#include "adapters/common/agent/adapter.hpp"

#include <array>

namespace wolf::agent {

Result FullAdapter::invoke(std::string_view name, const Json& request) {
  struct Service {
    std::string_view name;
    Json (FullAdapter::*serve)(const Json&);
  };
  const std::array<Service, 7> services = {{{"transcript.read", &FullAdapter::transcript_read},
                                            {"transcript.list", &FullAdapter::transcript_list},
                                            {"usage.read", &FullAdapter::usage_read},
                                            {"context.standing", &FullAdapter::context_standing},
                                            {"context.framing", &FullAdapter::context_framing},
                                            {"launch.command", &FullAdapter::launch_command},
                                            {"skills.folder", &FullAdapter::skills_folder}}};
  for (const Service& service : services) {
    if (service.name == name) {
      return {(this->*service.serve)(request)};
    }
  }
  return Adapter::invoke(name, request);
}

std::string printed(Json output, const Answer& answer) {
  if (!answer.notice.empty()) {
    output.set("systemMessage", answer.notice);
  }
  return output.empty() ? "" : output.dump() + "\n";
}

} // namespace wolf::agent
