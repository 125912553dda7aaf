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

  Result invoke(std::string_view /*digest*/, const Json& arguments) override {
    Json sections = Json::array();
    if (const std::vector<std::string> lines = log_.latest(digest_lines); !lines.empty()) {
      const bool german = arguments["lang"] == "de";
      sections.push(Json::object(
          {{"title", german ? "Letzte Befehle, neueste zuerst" : "Recent commands, newest first"},
           {"priority", 30},
           {"share", 0.1},
           {"lines", Json::array_of(lines)},
           {"filtered", true},
           {"more", ".wolf/" + std::string(log_.file())}}));
    }
    return {.data = Json::object({{"sections", sections}})};
  }

private:
  Log log_;
};

} // namespace
} // namespace wolf::activity

WOLF_EXPORT_MODULE(wolf::activity::Activity)
