// The user's logged-in agent, run headless. Its adapter says how: `model.command`, `model.answer`.
#include "modules/learning/llm/provider.hpp"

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
    for (const auto& [name, offer] : host.collect("model.command").members()) {
      if (wanted.empty() ? platform::is_on_path(offer["command"].at(0).string()) : name == wanted) {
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
    const Json offer = host_.invoke(
        agent_ + ":model.command",
        Json::object({{"system", question.system}, {"model", host_.config()["model"]}}));
    // In an empty folder, where no project's settings or instructions apply.
    const platform::Launch launch{offer["command"].strings(),
                                  {{"OPENWOLF_HOOKS", "off"}},
                                  platform::home_folder() + "/.openwolf/state/llm"};
    platform::make_folders(launch.folder);
    const platform::Captured run = platform::run_captured(
        launch, question.prompt, host_.config()["timeout_seconds"].integer() * 1000,
        8 * largest_answer);
    const Json answer = host_.invoke(agent_ + ":model.answer", Json::object({{"output", run.out}}));
    if (!answer["cut_off"].boolean() && (run.exit_code != 0 || answer.has("error"))) {
      throw Error(text::format(
          "{} failed: {}. Check that it runs and is logged in.", launch.command.front(),
          text::shortened(text::one_line(answer["error"].string() + " " + run.err), 300)));
    }
    return {answer["text"].string(), answer["cut_off"].boolean()};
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
