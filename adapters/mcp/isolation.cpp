#include "adapters/mcp/isolation.hpp"

#include "lib/platform/files.hpp"
#include "lib/text/format.hpp"

#include <array>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::mcp {
namespace {

constexpr size_t answer_limit = 16U << 20U;

[[noreturn]] void answer_and_exit(const std::function<Json()>& work, int output) {
  const platform::Descriptor nowhere(open("/dev/null", O_RDONLY | O_CLOEXEC));
  dup2(nowhere.number(), STDIN_FILENO);
  Json answer;
  try {
    answer.set("value", work());
  } catch (const std::exception& error) {
    answer.set("error", error.what());
  }
  platform::write_all(output, answer.dump());
  _exit(0);
}

} // namespace

Json in_child_process(const std::function<Json()>& work) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    platform::fail("open a pipe for", "the tool");
  }
  platform::Descriptor input(ends[0]);
  platform::Descriptor output(ends[1]);
  fcntl(output.number(), F_SETFD, FD_CLOEXEC);
  const pid_t child = fork();
  if (child < 0) {
    platform::fail("start a process for", "the tool");
  }
  if (child == 0) {
    input = platform::Descriptor();
    answer_and_exit(work, output.number());
  }
  output = platform::Descriptor();
  const std::string printed = platform::read_all(input.number(), answer_limit);
  input = platform::Descriptor(); // Ends a child that has more to say.
  waitpid(child, nullptr, 0);

  if (printed.empty()) {
    throw Error("the tool's module crashed; `openwolf plugins check` tries a module");
  }
  if (printed.size() >= answer_limit) {
    throw Error(text::format("the result is over {}; ask for less", text::byte_size(answer_limit)));
  }
  const Json answer = Json::parse(printed);
  if (answer.has("error")) {
    throw Error(answer["error"].string());
  }
  return answer["value"];
}

} // namespace wolf::mcp
