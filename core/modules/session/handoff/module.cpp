#include "contracts/handoff.hpp"
#include "modules/session/handoff/checkpoint.hpp"
#include "modules/session/handoff/shelf.hpp"
#include "modules/session/handoff/wording.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/module.hpp>

namespace wolf::handoff {
namespace {

class Handoff final : public Module {
public:
  explicit Handoff(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    observe(host_, event);
    if (event.kind != EventKind::prompt && event.kind != EventKind::after_shell) {
      save_if_changed(checkpoint_of(host_, event));
    }
  }

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<open::Digest>(name, arguments)) {
      return answer<open::Digest>({.sections = sections(*request)});
    }
    if (const auto request = asked<open::SessionForget>(name, arguments)) {
      forget(host_, request->session);
      return {};
    }
    const std::string action = arguments["action"].string();
    Result result = action == "list" ? list()
                    : action == "clear"
                        ? remove(arguments["id"].view(), arguments["dry_run"].boolean())
                        : show(arguments["id"].view());
    result.text_kind = TextKind::output; // Private blocks went when the checkpoint was made.
    return result;
  }

private:
  // So that closing an idle session neither makes its work the newest nor undoes a `clear`.
  void save_if_changed(const Json& checkpoint) const {
    const std::string state = text::content_hash(
        Json(checkpoint).set("time", {}).set("branch", {}).set("commit", {}).dump());
    const auto last = find_last<Saved>(host_.session());
    if (!checkpoint.is_null() && (!last || last->data.state != state)) {
      save(host_, checkpoint);
      append(host_.session(), checkpoint["id"].view(), Saved{.state = state});
    }
  }

  // A resumed session gets what it got then, so that its digest is not sent again.
  Told sections(const open::Digest::Request& request) const {
    const std::string& source = request.source;
    if (source == "resume") {
      const auto told = find_last<Told>(host_.session());
      return told ? told->data : Told{};
    }
    const auto own = source == "compact" ? find_last<Saved>(host_.session()) : std::nullopt;
    Json checkpoint = source == "compact" && !own ? Json() : find(own ? own->key : "");
    if (own && !checkpoint.is_null()) {
      checkpoint.erase("files"); // The journal lists them.
      checkpoint.erase("more_files");
    }
    if (!checkpoint.is_null() && !keeps_words(host_)) {
      checkpoint.set("goal", "").set("answer", ""); // From before, and the log would get a copy.
    }
    const int64_t days = (platform::now_ms() - checkpoint["time"].integer()) / 86'400'000;
    Told told;
    if (!checkpoint.is_null() && days < host_.config()["max_age_days"].integer()) {
      const bool german = request.lang == "de";
      told.push_back({.title = text::format("{} ({})", german ? "Übergabe" : "Handoff",
                                            origin_of(checkpoint, german)),
                      .priority = 75,
                      .share = 0.25,
                      .lines = lines_of(checkpoint, host_.project_root(), german),
                      .filtered = true,
                      .more = "openwolf handoff show"});
    }
    try {
      append(host_.session(), "", told, TextKind::output);
    } catch (const Error&) {
      // `openwolf resume` has no session, and a read-only one has no log.
    }
    return told;
  }

  // The newest for an empty id; null if there is none.
  Json find(std::string_view id) const {
    for (const Json& checkpoint : checkpoints(host_)) {
      if (id.empty() || text::equals_ignoring_case(checkpoint["id"].view(), id) ||
          checkpoint["session"].view() == id) {
        return checkpoint;
      }
    }
    return {};
  }

  Json named(std::string_view id) const {
    Json checkpoint = find(id);
    if (checkpoint.is_null() && !id.empty()) {
      throw Error(
          text::format("there is no checkpoint '{}'; `openwolf handoff list` lists them", id));
    }
    return checkpoint;
  }

  Result show(std::string_view id) const {
    const Json checkpoint = named(id);
    return {
        checkpoint,
        checkpoint.is_null()
            ? "There is no checkpoint; one is made when a turn ends."
            : text::format("{} ({})\n{}", checkpoint["id"].view(), origin_of(checkpoint, false),
                           text::join(lines_of(checkpoint, host_.project_root(), false), "\n"))};
  }

  Result list() const {
    const std::vector<Json> all = checkpoints(host_);
    std::string out;
    for (const Json& each : all) {
      out += text::format("{}  {:<28}  {}\n", each["id"].view(), origin_of(each, false),
                          text::shortened(each["goal"].view(), 60));
    }
    return {Json::object({{"checkpoints", Json::array_of(all)}}),
            all.empty() ? show("").text : out};
  }

  Result remove(std::string_view typed, bool dry_run) const {
    const std::string id = typed.empty() ? "" : named(typed)["id"].string();
    if (!dry_run) {
      clear(host_, id);
    }
    return {Json::object({{"cleared", id.empty() ? "all" : id}, {"dry_run", dry_run}}),
            text::format("{} {}.", dry_run ? "Would clear" : "Cleared",
                         id.empty() ? "all checkpoints" : id)};
  }

  Host host_;
};

} // namespace
} // namespace wolf::handoff

WOLF_EXPORT_MODULE(wolf::handoff::Handoff)
