#include "modules/output/hook.hpp"
#include "modules/output/print.hpp"

#include <openwolf/module.hpp>

namespace wolf::output {

class Output final : public Module {
public:
  explicit Output(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override { answer(host_, event, reply); }

  Result invoke(std::string_view /*name*/, const Json& arguments) override {
    return print_original(host_, arguments);
  }

private:
  Host host_;
};

} // namespace wolf::output

WOLF_EXPORT_MODULE(wolf::output::Output)
