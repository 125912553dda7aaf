#include "modules/rules/cerebrum/commands.hpp"
#include "modules/rules/cerebrum/hooks.hpp"
#include "modules/rules/cerebrum/services.hpp"

#include <openwolf/module.hpp>

namespace wolf::cerebrum {

class CerebrumModule final : public Module {
public:
  explicit CerebrumModule(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override { answer(host_, event, reply); }

  Result invoke(std::string_view name, const Json& arguments) override {
    using Action = Result (*)(const Host&, const Json&);
    constexpr std::pair<std::string_view, Action> actions[] = {
        {"remember", remember}, {"forget", forget}, {"rules", list_rules},           {"init", init},
        {"status", status},     {"digest", digest}, {"rules.firings", count_firings}};
    for (const auto& [known, action] : actions) {
      if (known == name) {
        return action(host_, arguments);
      }
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace wolf::cerebrum

WOLF_EXPORT_MODULE(wolf::cerebrum::CerebrumModule)
