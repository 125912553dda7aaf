#include "contracts/open.hpp"
#include "formats/names.hpp"
#include "modules/session/activity/log.hpp"
#include "modules/session/activity/notable.hpp"

#include <openwolf/module.hpp>

namespace wolf::activity {
namespace {

constexpr size_t digest_lines = 8;

class Activity final : public Module {
public:
  explicit Activity(Host host) : log_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    if (event.kind != EventKind::after_shell) {
      log_.catch_up();
    } else if (event.failed || is_notable(event.command)) {
      log_.add(event.command, event.failed);
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    const auto request = asked<open::Digest>(name, arguments);
    if (!request) {
      return Module::invoke(name, arguments);
    }
    open::Digest::Reply part;
    if (std::vector<std::string> lines = log_.latest(digest_lines); !lines.empty()) {
      part.sections.push_back({.title = request->lang == "de" ? "Letzte Befehle, neueste zuerst"
                                                              : "Recent commands, newest first",
                               .priority = 30,
                               .share = 0.1,
                               .lines = std::move(lines),
                               .filtered = true,
                               .more = knowledge::in_wolf(log_.file())});
    }
    return answer<open::Digest>(part);
  }

private:
  Log log_;
};

} // namespace
} // namespace wolf::activity

WOLF_EXPORT_MODULE(wolf::activity::Activity)
