#include "adapters/common/agent/adapter.hpp"

namespace wolf::agent {

Result FullAdapter::invoke(std::string_view name, const Json& arguments) {
  if (const auto request = asked<ReadTranscript>(name, arguments)) {
    return answer<ReadTranscript>(transcript_read(*request));
  }
  if (const auto request = asked<ListTranscripts>(name, arguments)) {
    return answer<ListTranscripts>(transcript_list(*request));
  }
  if (const auto request = asked<usage::Read>(name, arguments)) {
    return answer<usage::Read>(usage_read(*request));
  }
  if (const auto request = asked<LaunchCommand>(name, arguments)) {
    return answer<LaunchCommand>(launch_command(*request));
  }
  if (asked<Standing>(name, arguments)) {
    return answer<Standing>(context_standing());
  }
  if (asked<Framing>(name, arguments)) {
    return answer<Framing>(context_framing());
  }
  if (asked<SkillsFolder>(name, arguments)) {
    return answer<SkillsFolder>(skills_folder());
  }
  return Adapter::invoke(name, arguments);
}

std::string printed(Json output, const Answer& answer) {
  if (!answer.notice.empty()) {
    output.set("systemMessage", answer.notice);
  }
  return output.empty() ? "" : output.dump() + "\n";
}

} // namespace wolf::agent
