// The parts of `transcript.steps` that are alike for every agent.
#pragma once

#include "adapters/common/transcript/records.hpp"
#include "contracts/steps.hpp"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace wolf::transcript {

int64_t characters_in(std::string_view text);
// Of all the strings in a value, however deep.
int64_t characters_within(const Json& value);
// Of a message's content: a string, or a list of parts that have a `text`.
int64_t characters_of_content(const Json& content);

// Each pair is a subject and the names of its tools, with spaces between them.
using ToolsBySubject = std::initializer_list<std::pair<const char*, std::string_view>>;
const char* subject_among(std::string_view tool, ToolsBySubject tools,
                          std::string_view server_prefix = "mcp__");
// NAME for a text that starts with "mcp__NAME__" or "mcp__NAME"; else empty.
std::string server_in(std::string_view tool);

// The reply, as it is gathered.
struct StepPage : steps::Read::Reply {
  // Puts it into the present context.
  void add(steps::Step step);
  void add_text(const char* subject, int64_t characters, std::string id = {});
  // False if there are no figures of its input.
  bool add_reply(std::optional<usage::Usage> usage);
  // A skill is also used by reading its SKILL.md.
  void add_skills_read(std::string_view call);

  std::string context;
};

// A format of JSON lines.
struct StepFormat {
  // Whether only this agent writes such a record.
  bool (*is_own)(const Json& record);
  // False for a record of the wrong shape.
  bool (*take)(const Json& record, Records& records, StepPage& page);
};

StepPage read_step_page(const steps::Read::Request& request, const StepFormat& format);

} // namespace wolf::transcript
