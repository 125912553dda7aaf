#include "adapters/mcp/commands.hpp"

#include "adapters/mcp/protocol.hpp"
#include "contracts/host.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/files.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::mcp {
namespace {

constexpr size_t message_limit = 1'000'000;

struct Line {
  std::string text{};
  bool oversized = false; // Then `text` is empty.
};

// Reads standard input as it arrives, and never holds much more than one message may have.
class LineReader {
public:
  // None at the end of the input. A last line needs no line end.
  std::optional<Line> next() {
    Line line;
    while (taken_ < chunk_.size() || refill()) {
      const size_t end = std::min(chunk_.find('\n', taken_), chunk_.size());
      if (line.oversized || line.text.size() + (end - taken_) > message_limit) {
        line = {.oversized = true};
      } else {
        line.text.append(chunk_, taken_, end - taken_);
      }
      taken_ = end + 1;
      if (end < chunk_.size()) {
        return line;
      }
    }
    return line.oversized || !line.text.empty() ? std::optional(line) : std::nullopt;
  }

private:
  bool refill() {
    constexpr size_t chunk_size = 64U << 10U;
    chunk_.resize(chunk_size);
    taken_ = 0;
    chunk_.resize(platform::read_some(platform::standard_input, chunk_));
    return !chunk_.empty();
  }

  std::string chunk_;
  size_t taken_ = 0;
};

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
  LineReader reader;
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
