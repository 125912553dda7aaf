#include "modules/ledger/overhead.hpp"

#include "contracts/agent.hpp"
#include "contracts/host.hpp"
#include "contracts/ledger.hpp"
#include "util/text/tokens.hpp"

namespace wolf::ledger {
namespace {

template <class Service> typename Service::Reply ask(const Host& host, std::string_view adapter) {
  return is_offered<Service>(host, adapter) ? call<Service>(host, {}, adapter)
                                            : typename Service::Reply();
}

} // namespace

Framing framing_of(const Host& host, std::string_view agent) {
  using text::estimate_tokens;
  const auto texts = ask<agent::Framing>(host, agent);
  return {estimate_tokens(texts.note),        estimate_tokens(texts.refusal),
          estimate_tokens(texts.replacement), estimate_tokens(texts.file_call),
          estimate_tokens(texts.range),       estimate_tokens(texts.shell_call)};
}

void log_standing_text(const Host& host, const Event& start) {
  if (start.source == Source::resume) {
    return;
  }
  Standing tokens;
  for (const auto& [source, sent] : to_wire(ask<agent::Standing>(host, start.agent)).members()) {
    tokens[source] = text::estimate_tokens(sent.view());
  }
  append(host.session(), "", tokens);
}

} // namespace wolf::ledger
