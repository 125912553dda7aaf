#include "engine/scripts/script_module.hpp"

#include "engine/scripts/exchange.hpp"
#include "engine/scripts/messages.hpp"

namespace wolf::script {
namespace {

class ScriptModule final : public Module {
public:
  explicit ScriptModule(const wolf_host* host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    pass_replies(start_with(Json::object({{"event", event_message(event)}})), reply);
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    return result_in(start_with(Json::object({{"call", name}, {"arguments", arguments}})));
  }

private:
  Json start_with(Json request) const {
    return answer_to(Plugin::of(host_), Host(host_), std::move(request));
  }

  const wolf_host* host_;
};

void* create_module(const wolf_host* host, const wolf_sink* error) noexcept {
  abi::set_error_code = host->set_error_code;
  std::unique_ptr<ScriptModule> module;
  abi::guarded(error, [&] { module = std::make_unique<ScriptModule>(host); });
  return module.release();
}

} // namespace

wolf_plugin entry_point() {
  using Entry = abi::ModuleEntry<ScriptModule>;
  return {WOLF_ABI_MAJOR, sizeof(wolf_plugin), create_module, Entry::destroy, Entry::get_extension};
}

} // namespace wolf::script
