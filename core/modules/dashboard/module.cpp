#include "modules/dashboard/services.hpp"

#include <openwolf/module.hpp>

namespace wolf::dashboard {
namespace {

class Dashboard final : public Module {
public:
  explicit Dashboard(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Document>(name, arguments)) {
      return answer<Document>(read_document(host_, *request));
    }
    if (asked<Proposals>(name, arguments)) {
      return answer<Proposals>(list_proposals(host_));
    }
    if (asked<Sessions>(name, arguments)) {
      return answer<Sessions>(list_sessions(host_));
    }
    if (const auto request = asked<Timeline>(name, arguments)) {
      // Its texts were filtered when they were logged, and a tag in output is text.
      return {.data = timeline_of(host_, *request), .text_kind = TextKind::output};
    }
    if (const auto request = asked<Tree>(name, arguments)) {
      return answer<Tree>(tree_of(host_, *request));
    }
    return run_dashboard(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::dashboard

WOLF_EXPORT_MODULE(wolf::dashboard::Dashboard)
