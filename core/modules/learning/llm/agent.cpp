// The user's logged-in agent, run headless. Its adapter says how: `model.command`, `model.answer`.
#include "modules/learning/llm/provider.hpp"

#include "contracts/agent.hpp"
#include "util/platform/files.hpp"
#include "util/platform/jobs.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

namespace wolf::llm {
namespace {

class AgentProvider final : public Provider {
public:
  explicit AgentProvider(const Host& host) : host_(host) {
    const std::string wanted = text::lower(host.config()["agent"].view());
    for (const auto& [name, offer] : call_all<agent::ModelCommand>(host)) {
      if (wanted.empty() ? !offer.command.empty() && platform::is_on_path(offer.command.front())
                         : name == wanted) {
        agent_ = agent_.empty() ? name : agent_;
      }
      able_.push_back(name);
    }
  }

  Json facts() const override {
    return Json::object({{"provider", "agent"},
                         {"agent", agent_.empty() ? Json() : agent_},
                         {"model", host_.config()["model"]}});
  }

  Answer ask(const Question& question) const override {
    if (agent_.empty()) {
      throw Error(text::format("no installed agent can answer without tools (these can: {}); "
                               "install one, or set llm.provider and an endpoint in your config",
                               text::join(able_, ", ")));
    }
    const auto offer = call<agent::ModelCommand>(
        host_, {.system = question.system, .model = host_.config()["model"].string()}, agent_);
    // In an empty folder, where no project's settings or instructions apply.
    const platform::Launch launch{offer.command,
                                  {{"OPENWOLF_HOOKS", "off"}},
                                  platform::home_folder() + "/.openwolf/state/llm"};
    platform::make_folders(launch.folder);
    const platform::Captured run = platform::run_captured(
        launch, question.prompt, host_.config()["timeout_seconds"].integer() * 1000,
        8 * largest_answer);
    const auto answer = call<agent::ModelAnswer>(host_, {.output = run.out}, agent_);
    if (!answer.cut_off && (run.exit_code != 0 || answer.error)) {
      throw Error(text::format(
          "{} failed: {}. Check that it runs and is logged in.", launch.command.front(),
          text::shortened(text::one_line(answer.error.value_or("") + " " + run.err), 300)));
    }
    return {answer.text, answer.cut_off};
  }

private:
  Host host_;
  std::string agent_;
  std::vector<std::string> able_;
};

} // namespace

std::unique_ptr<Provider> agent_provider(const Host& host) {
  return std::make_unique<AgentProvider>(host);
}

} // namespace wolf::llm
