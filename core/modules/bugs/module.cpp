#include "contracts/host.hpp"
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
    if (asked<open::Status>(name, arguments)) {
      return answer<open::Status>(status(host_));
    }
    if (const auto request = asked<retention::Trim>(name, arguments)) {
      return answer<retention::Trim>(trim_log(host_, *request));
    }
    if (name == "bug log") {
      return log_bug(host_, arguments);
    }
    const auto tool = asked<Tool>(name, arguments);
    if (tool && tool->action == "log") {
      return log_bug(host_, Json::object({{"message", tool->term},
                                          {"file", to_wire(tool->file)},
                                          {"root_cause", to_wire(tool->root_cause)},
                                          {"fix", to_wire(tool->fix)},
                                          {"tags", to_wire(tool->tags)}}));
    }
    enter_waiting(host_);
    KnownBugs known = load_bugs(host_);
    if (asked<List>(name, arguments)) {
      return answer<List>({.bugs = as_listed(known.bugs), .problems = known.damage});
    }
    for (const std::string& damage : known.damage) {
      call<host::Warn>(host_, {.text = damage});
    }
    Result result = name == "bug show" ? show(std::move(known.bugs), arguments)
                                       : search(std::move(known.bugs), arguments);
    if (tool) {
      // A model is told whose words these are, and it sees no warnings.
      result.text = "From the project's bug log:\n" + result.text;
      for (const std::string& damage : known.damage) {
        result.text += "\nWarning: " + damage;
      }
    }
    result.failed = !known.damage.empty();
    return result;
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::bugs

WOLF_EXPORT_MODULE(wolf::bugs::Bugs)
