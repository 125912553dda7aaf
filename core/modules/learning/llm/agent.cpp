// The user's logged-in agent, run headless. Its adapter says how: `model.command`, `model.answer`.
#include "modules/learning/llm/provider.hpp"

#include "contracts/agent.hpp"
#include "util/platform/files.hpp"
#include "util/platform/jobs.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <ranges>

namespace wolf::llm {
namespace {

// Empty if there is none.
std::string chosen_agent(const Host& host) {
  const std::string wanted = text::lower(host.config()["agent"].view());
  for (const auto& [name, offer] : call_all<agent::ModelCommand>(host)) {
    if (wanted.empty() ? !offer.command.empty() && platform::is_on_path(offer.command.front())
                       : name == wanted) {
      return name;
    }
  }
  return {};
}

std::string model_of(const Host& host, const std::string& chosen, bool is_cheap) {
  const std::string named = host.config()["model"].string();
  return named.empty() && is_cheap && !chosen.empty()
             ? call<agent::ModelCommand>(host, {}, chosen).cheap_model
             : named;
}

} // namespace

Json agent_facts(const Host& host) {
  const std::string chosen = chosen_agent(host);
  return Json::object({{"provider", "agent"},
                       {"agent", chosen.empty() ? Json() : chosen},
                       {"model", model_of(host, chosen, false)},
                       {"cheap_model", model_of(host, chosen, true)}});
}

Answer ask_agent(const Host& host, const Question& question) {
  const std::string chosen = chosen_agent(host);
  if (chosen.empty()) {
    throw Error(
        text::format("no installed agent can answer without tools (these can: {}); "
                     "install one on PATH, or set llm.provider and an endpoint in your config",
                     text::join(std::views::keys(call_all<agent::ModelCommand>(host)), ", ")));
  }
  const auto offer = call<agent::ModelCommand>(
      host, {.system = question.system, .model = model_of(host, chosen, question.cheap)}, chosen);
  // In an empty folder, where no project's settings or instructions apply.
  const platform::Launch launch{
      offer.command, {{"OPENWOLF_HOOKS", "off"}}, platform::home_folder() + "/.openwolf/state/llm"};
  platform::make_folders(launch.folder);
  const platform::Captured run =
      platform::run_captured(launch, question.prompt,
                             host.config()["timeout_seconds"].integer() * 1000, 8 * largest_answer);
  const auto answer = call<agent::ModelAnswer>(host, {.output = run.out}, chosen);
  if (!answer.cut_off && (run.exit_code != 0 || answer.error)) {
    throw Error(text::format(
        "{} failed: {}. Check that it runs and is logged in.", launch.command.front(),
        text::shortened(text::one_line(answer.error.value_or("") + " " + run.err), 300)));
  }
  return {answer.text, answer.cut_off};
}

} // namespace wolf::llm
