#include "adapters/mcp/isolation.hpp"

#include "util/platform/descriptors.hpp"
#include "util/platform/forks.hpp"
#include "util/text/format.hpp"

namespace wolf::mcp {
namespace {

constexpr size_t answer_limit = 16U << 20U;

void write_answer(const std::function<Json()>& work, int output) {
  platform::redirect(platform::standard_input, platform::null_device().number());
  Json answer;
  try {
    answer.set("value", work());
  } catch (const std::exception& error) {
    answer.set("error", error.what());
  }
  platform::write_all(output, answer.dump());
}

} // namespace

Json in_child_process(const std::function<Json()>& work) {
  platform::Pipe pipe = platform::open_pipe();
  const int child = platform::start_fork([&] {
    pipe.reader = platform::Descriptor();
    write_answer(work, pipe.writer.number());
  });
  pipe.writer = platform::Descriptor();
  const std::string printed = platform::read_all(pipe.reader.number(), answer_limit);
  pipe.reader = platform::Descriptor(); // Ends a child that has more to say.
  platform::wait_for_fork(child);

  if (printed.empty()) {
    throw Error("the tool's module crashed; test it with `openwolf plugins check`");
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
