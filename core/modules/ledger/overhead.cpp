#include "modules/ledger/overhead.hpp"

#include "util/text/format.hpp"
#include "util/text/tokens.hpp"

namespace wolf::ledger {
namespace {

Json ask(const Host& host, std::string_view agent, std::string_view service) {
  const std::string name = text::format("{}:{}", agent, service);
  return host.invoke("host.offers", Json::object({{"name", name}})).boolean() ? host.invoke(name)
                                                                              : Json();
}

} // namespace

Framing framing_of(const Host& host, std::string_view agent) {
  const Json texts = ask(host, agent, "context.framing");
  const auto tokens = [&](std::string_view key) {
    return text::estimate_tokens(texts[key].view());
  };
  return {tokens("note"),      tokens("refusal"), tokens("replacement"),
          tokens("file_call"), tokens("range"),   tokens("shell_call")};
}

void log_standing_text(const Host& host, const Event& start) {
  if (start.source == Source::resume) {
    return;
  }
  Json tokens = Json::object();
  for (const auto& [source, sent] : ask(host, start.agent, "context.standing").members()) {
    tokens.set(source, text::estimate_tokens(sent.view()));
  }
  host.session().append("standing", "", tokens);
}

} // namespace wolf::ledger
