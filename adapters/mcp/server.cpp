#include "adapters/mcp/server.hpp"

#include "adapters/mcp/line_reader.hpp"
#include "adapters/mcp/protocol.hpp"
#include "contracts/host.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

namespace wolf::mcp {
namespace {

constexpr size_t message_limit = 1'000'000;

// Entered, so that a relative path in a tool's arguments means the same as in the project.
std::optional<std::string> enter_project(const Json& folder) {
  if (folder.is_null()) {
    return {};
  }
  if (!platform::enter_folder(folder.string())) {
    platform::fail("enter the --project folder", folder.view());
  }
  return platform::current_folder();
}

} // namespace

void serve(Host host, const Json& arguments) {
  const auto info = call<host::Info>(host);
  const Protocol protocol(
      Toolbox(host, enter_project(arguments["project"]), arguments["read_only"].boolean()),
      info.version);
  if (platform::is_terminal(platform::standard_input)) {
    call<host::Warn>(host, {.text = "waiting for an MCP client; Ctrl-D ends it"});
  }
  LineReader reader(platform::standard_input, message_limit);
  while (const std::optional<Line> line = reader.next()) {
    if (!line->oversized && text::trim(line->text).empty()) {
      continue;
    }
    if (const std::optional<Json> answer =
            line->oversized ? answer_to_oversized(message_limit) : protocol.answer(line->text)) {
      call<host::Print>(host, {.text = answer->dump() + "\n"});
    }
  }
}

} // namespace wolf::mcp
