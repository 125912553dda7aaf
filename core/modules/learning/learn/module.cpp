#include "modules/learning/learn/commands.hpp"
#include "modules/learning/learn/memory.hpp"
#include "util/platform/files.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/process.hpp"

#include <openwolf/module.hpp>

namespace wolf::learn {
namespace {

constexpr size_t most_in_digest = 12;
constexpr uint64_t largest_log = 256 * 1024;

class Learn final : public Module {
public:
  explicit Learn(Host host) : host_(host) {}

  void on_event(const Event& /*event*/, Reply& /*reply*/) override {
    // `openwolf run` starts its own pass.
    if (host_.config()["after_sessions"].boolean() &&
        platform::environment("OPENWOLF_RUN_FOLDER").empty()) {
      start_pass();
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if ((name == "digest" || name == "init") && Memory::exists()) {
      try {
        Memory(host_).hand_over_rules();
      } catch (const Error&) {
        // They stay with the user until the project's store can be written.
      }
    }
    if (name == "init") {
      return {};
    }
    if (name == "digest") {
      return {Memory::exists() ? digest(arguments["lang"] == "de") : Json::object()};
    }
    if (name == "session.forget") {
      if (Memory::exists()) {
        Memory(host_).forget(arguments);
      }
      return {};
    }
    if (name == "run.ended") {
      if (host_.config()["after_run"].boolean()) {
        start_pass();
      }
      return {};
    }
    return name == "learn"    ? run_pass(host_, arguments)
           : name == "memory" ? manage_preferences(host_, arguments)
                              : review_rules(host_, arguments);
  }

private:
  void start_pass() const {
    const std::string own = platform::home_folder() + "/.openwolf";
    if (platform::file_info(own + "/learn.log").value_or(platform::FileInfo{}).size > largest_log) {
      platform::rename_file(own + "/learn.log", own + "/learn.log.old");
    }
    platform::start_detached({{own + "/bin/openwolf", "learn"}, {}, host_.project_root()},
                             own + "/learn.log");
  }

  Json digest(bool german) const {
    const std::vector<Json> preferences = Memory(host_).preferences();
    Json lines = Json::array();
    for (size_t index = 0; index < std::min(preferences.size(), most_in_digest); ++index) {
      lines.push("- " + preferences[index]["text"].string());
    }
    return Json::object(
        {{"sections",
          Json::array({Json::object({{"title", german ? "Vom Nutzer in früheren Sitzungen gesagt"
                                                      : "The user said in earlier sessions"},
                                     {"priority", 65},
                                     {"share", 0.15},
                                     {"lines", lines},
                                     {"total", preferences.size()},
                                     {"more", "openwolf memory"}})})}});
  }

  Host host_;
};

} // namespace
} // namespace wolf::learn

WOLF_EXPORT_MODULE(wolf::learn::Learn)
