#include "contracts/context.hpp"
#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "contracts/trim.hpp"
#include "modules/context/trim/kept.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::trim {
namespace {

std::string session_key(std::string_view agent, std::string_view session) {
  return text::format("{} {}", agent, session);
}

class Trim final : public Module {
public:
  explicit Trim(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (!event.can.replace || event.session.empty() || !call<host::ChosenContext>(host_).trim) {
      return;
    }
    auto conversation = from_wire<Conversation>(Json::parse(event.text));
    const std::string session = session_key(event.agent, event.session);
    const int64_t now = platform::now_ms();
    const Kept kept(host_);
    // An agent that keeps the originals needs the same stubs again after a restart.
    Stubs stubs;
    kept.apply(session, conversation, stubs);
    if (has_expired(conversation, now, host_.config()["cache_minutes"].integer() * 60'000)) {
      if (const std::vector<Part> batch = batch_of(conversation);
          !batch.empty() && can_be_fetched()) {
        kept.keep(session, batch, now);
        tell_of(batch);
        kept.apply(session, conversation, stubs);
      }
    }
    if (!stubs.calls.empty()) {
      reply.set_text_kind(TextKind::filtered);
      reply.replace(to_wire(stubs).dump());
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<FindOutput>(name, arguments)) {
      return answer<FindOutput>(Kept(host_).find(request->id));
    }
    if (const auto request = asked<open::SessionForget>(name, arguments)) {
      Kept(host_).forget(session_key(request->agent, request->session));
      return answer<open::SessionForget>();
    }
    return Module::invoke(name, arguments);
  }

private:
  bool can_be_fetched() const {
    if (call<host::Offers>(host_, {.name = "output", .even_if_faulty = true})) {
      return true;
    }
    host_.tell_user(
        "Nothing is trimmed while the output module is off, since it gives trimmed text "
        "back. Run `openwolf modules enable output`.");
    return false;
  }

  void tell_of(const std::vector<Part>& batch) const {
    int64_t tokens = 0;
    for (const Part& part : batch) {
      tokens += part.tokens;
    }
    host_.tell_user(text::format("The prompt cache has expired, so ~{} tokens of old tool results "
                                 "are trimmed.",
                                 text::grouped(tokens)));
  }

  Host host_;
};

} // namespace
} // namespace wolf::trim

WOLF_EXPORT_MODULE(wolf::trim::Trim)
