#include "modules/learning/llm/provider.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::llm {
namespace {

class Llm final : public Module {
public:
  explicit Llm(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Ask>(name, arguments)) {
      return answer<Ask>({.text = ask(*request)});
    }
    Json facts = asks_agent() ? agent_facts(host_) : endpoint_facts(host_.config());
    if (arguments["test"].boolean() || arguments.has("prompt")) {
      const int64_t started = platform::monotonic_ns();
      facts.set("answer",
                ask(arguments.has("prompt") ? from_wire<Question>(arguments)
                                            : Question{.prompt = "Reply with the word OK."}));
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

  std::string ask(const Question& request) const {
    const Question filtered{host_.redact(request.system), host_.redact(request.prompt)};
    const Answer answer =
        asks_agent() ? ask_agent(host_, filtered) : ask_endpoint(host_.config(), filtered);
    if (answer.is_cut_off) {
      throw Error("the model's answer was cut off, so it is not used; raise llm.max_tokens");
    }
    if (text::trim(answer.text).empty() || answer.text.size() > largest_answer) {
      throw Error(text::format(
          "the model's answer is {}, so it is not used; try again, or set another llm.model",
          answer.text.size() > largest_answer ? "over " + text::byte_size(largest_answer)
                                              : "empty"));
    }
    return std::string(text::trim(answer.text));
  }

  Host host_;
};

} // namespace
} // namespace wolf::llm

WOLF_EXPORT_MODULE(wolf::llm::Llm)
