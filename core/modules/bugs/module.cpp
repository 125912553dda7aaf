#include "modules/bugs/known_fix.hpp"
#include "modules/bugs/log.hpp"
#include "modules/bugs/lookup.hpp"

#include <openwolf/module.hpp>

namespace wolf::bugs {
namespace {

class Bugs final : public Module {
public:
  explicit Bugs(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& reply) override {
    if (event.kind == EventKind::session_start) {
      enter_waiting(host_);
    } else if (event.failed && !event.output.empty()) {
      offer_known_fix(host_, event.output, reply);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (name == "status") {
      return status(host_);
    }
    if (name == "bug log") {
      return log_bug(host_, arguments);
    }
    if (name == "bugs.tool" && arguments["action"].view() == "log") {
      return log_bug(host_, Json(arguments).set("message", arguments["term"]));
    }
    enter_waiting(host_);
    return name == "bug show" ? show(host_, arguments) : search(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::bugs

WOLF_EXPORT_MODULE(wolf::bugs::Bugs)
