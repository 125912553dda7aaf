#include "modules/learning/llm/provider.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::llm {
namespace {

std::optional<std::string> problem_in(const Answer& answer) {
  if (answer.is_cut_off) {
    return "the model's answer was cut off or refused, so it is not used; if it was long, raise "
           "llm.max_tokens";
  }
  if (text::trim(answer.text).empty() || answer.text.size() > largest_answer) {
    return text::format(
        "the model's answer is {}, so it is not used; try again, or set another llm.model",
        answer.text.size() > largest_answer ? "over " + text::byte_size(largest_answer) : "empty");
  }
  return std::nullopt;
}

class Llm final : public Module {
public:
  explicit Llm(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Ask>(name, arguments)) {
      return answer<Ask>(ask(*request));
    }
    Json facts = asks_agent() ? agent_facts(host_) : endpoint_facts(host_.config());
    if (arguments["test"].boolean() || arguments.has("prompt")) {
      const int64_t started = platform::monotonic_ns();
      facts.set("answer",
                ask(arguments.has("prompt") ? from_wire<Question>(arguments)
                                            : Question{.prompt = "Reply with the word OK."})
                    .text);
      facts.set("milliseconds", (platform::monotonic_ns() - started) / 1'000'000);
    }
    std::string out;
    for (const auto& [key, value] : facts.members()) {
      out += text::format("{:<14}{}\n", key,
                          value.is_null()        ? "none found"
                          : !value.is_string()   ? value.dump()
                          : value.view().empty() ? "its default"
                                                 : value.string());
    }
    return {facts, out};
  }

private:
  bool asks_agent() const { return host_.config()["provider"] == "agent"; }

  Ask::Reply ask(Question question) const {
    question.system = host_.redact(question.system);
    question.prompt = host_.redact(question.prompt);
    const Answer answer =
        asks_agent() ? ask_agent(host_, question) : ask_endpoint(host_.config(), question);
    const std::optional<std::string> problem = problem_in(answer);
    if (problem && !question.tells_problem) {
      throw Error(*problem);
    }
    return {problem ? "" : std::string(text::trim(answer.text)), problem};
  }

  Host host_;
};

} // namespace
} // namespace wolf::llm

WOLF_EXPORT_MODULE(wolf::llm::Llm)
