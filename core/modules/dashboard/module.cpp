#include "modules/dashboard/command.hpp"
#include "modules/dashboard/services.hpp"

#include <openwolf/module.hpp>

namespace wolf::dashboard {
namespace {

class Dashboard final : public Module {
public:
  explicit Dashboard(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    using Service = Json (*)(const Host&, const Json&);
    constexpr std::pair<std::string_view, Service> services[] = {
        {"dashboard.document", read_document},
        {"dashboard.proposals", list_proposals},
        {"dashboard.sessions", list_sessions},
        {"dashboard.timeline", timeline_of},
        {"dashboard.tree", tree_of}};
    for (const auto& [known, service] : services) {
      if (known == name) {
        // A timeline's texts were filtered when they were logged, and a tag in output is text.
        return {.data = service(host_, arguments),
                .text_kind = service == timeline_of ? TextKind::output : TextKind::prose};
      }
    }
    return run_dashboard(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::dashboard

WOLF_EXPORT_MODULE(wolf::dashboard::Dashboard)
