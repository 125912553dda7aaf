#include "contracts/host.hpp"
#include "contracts/open.hpp"
#include "modules/learning/learn/commands.hpp"
#include "modules/learning/learn/memory.hpp"
#include "util/platform/files.hpp"
#include "util/platform/launch.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <openwolf/module.hpp>

namespace wolf::learn {
namespace {

constexpr size_t most_in_digest = 40;
constexpr uint64_t largest_log = 256 * 1024;

class Learn final : public Module {
public:
  explicit Learn(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    if (event.kind == EventKind::session_start) {
      tell_of_proposals();
    } else if (host_.config()["after_sessions"].boolean() &&
               platform::environment("OPENWOLF_RUN_FOLDER").empty()) {
      start_pass(); // `openwolf run` starts its own.
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    const auto for_digest = asked<open::Digest>(name, arguments);
    const bool is_init = asked<open::Init>(name, arguments).has_value();
    if ((for_digest || is_init) && Memory::exists()) {
      try {
        Memory(host_).hand_over_rules();
      } catch (const Error&) {
        // They stay with the user until the project's store can be written.
      }
    }
    if (is_init) {
      return {};
    }
    if (for_digest) {
      return answer<open::Digest>(Memory::exists() ? digest(for_digest->lang == "de")
                                                   : open::Digest::Reply());
    }
    if (const auto request = asked<open::SessionForget>(name, arguments)) {
      if (Memory::exists()) {
        Memory(host_).forget({.session = request->session, .agent = request->agent});
      }
      return {};
    }
    if (asked<open::RunEnded>(name, arguments)) {
      if (host_.config()["after_run"].boolean()) {
        start_pass();
      }
      return {};
    }
    if (const auto request = asked<Preferences>(name, arguments)) {
      return manage_preferences(host_, *request);
    }
    if (const auto request = asked<Review>(name, arguments)) {
      return review_rules(host_, *request);
    }
    return name == "learn" ? run_pass(host_, arguments) : Module::invoke(name, arguments);
  }

private:
  void tell_of_proposals() const {
    int64_t count = 0;
    try {
      count = Memory::exists() ? std::ssize(Memory(host_).proposed_rules()) : 0;
    } catch (const Error&) {
      // Where the project's store cannot be opened, nothing was proposed.
    }
    if (count > 0) {
      host_.tell_user(
          text::format(
              "Your corrections suggest {}. Accept or reject {} with `openwolf learn review`.",
              text::counted(count, "new rule"), count == 1 ? "it" : "them"),
          "proposed rules");
    }
  }

  void start_pass() const {
    const std::string own = platform::home_folder() + "/.openwolf";
    if (platform::file_info(own + "/learn.log").value_or(platform::FileInfo{}).size > largest_log) {
      platform::rename_file(own + "/learn.log", own + "/learn.log.old");
    }
    platform::start_detached({{call<host::Info>(host_).program, "learn"}, {}, host_.project_root()},
                             own + "/learn.log");
  }

  open::Digest::Reply digest(bool german) const {
    const std::vector<Item> preferences = Memory(host_).preferences();
    std::vector<std::string> lines;
    for (size_t index = 0; index < std::min(preferences.size(), most_in_digest); ++index) {
      lines.push_back(text::format("- [{}] {}", preferences[index].time.substr(0, 10),
                                   preferences[index].text));
    }
    return {.sections = {{.title = german ? "Wünsche des Nutzers (befolgen; der neueste gilt)"
                                          : "The user's own wishes (follow them; the newest wins)",
                          .priority = 65,
                          .share = 0.15,
                          .lines = lines,
                          .total = preferences.size(),
                          .more = "openwolf memory"}}};
  }

  Host host_;
};

} // namespace
} // namespace wolf::learn

WOLF_EXPORT_MODULE(wolf::learn::Learn)
