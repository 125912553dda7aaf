#include "contracts/handoff.hpp"
#include "contracts/host.hpp"
#include "modules/session/handoff/carry_over.hpp"
#include "modules/session/handoff/outdated.hpp"
#include "modules/session/handoff/prompts.hpp"
#include "modules/session/handoff/shelf.hpp"
#include "modules/session/handoff/wording.hpp"
#include "util/git/folders.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/module.hpp>

#include <algorithm>

namespace wolf::handoff {
namespace {

constexpr std::string_view no_checkpoint = "There is no checkpoint; one is made when a turn ends.";

// A detached HEAD, as during a rebase, is on no branch and so not on another.
Shelf on_this_branch(const Host& host, Shelf all) {
  const std::string branch = git::head_of(host.project_root()).value_or(git::Head{}).branch;
  std::erase_if(all, [&](const Checkpoint& each) {
    return !branch.empty() && !each.branch.empty() && each.branch != branch;
  });
  return all;
}

bool states_work(const Checkpoint& checkpoint) {
  return intent_of(checkpoint.goal) == Intent::work;
}

// A session that changed nothing displaces no unfinished work, and a question no work at all.
const Checkpoint& handed_over(const Shelf& shelf) {
  const auto work = std::ranges::find_if(shelf, &Checkpoint::has_work);
  if (work != shelf.end() && work->is_unfinished()) {
    return *work;
  }
  const auto plan = std::find_if(shelf.begin(), work, states_work);
  return plan != shelf.end() ? *plan : shelf.front();
}

Told handoff_of(const Host& host, std::string_view lang) {
  Shelf shelf = checkpoints(host);
  std::erase_if(shelf, [&](const Checkpoint& each) {
    return (platform::now_ms() - each.time) / 86'400'000 >= host.config()["max_age_days"].integer();
  });
  Told told;
  if (shelf.empty()) {
    return told;
  }
  // Even an empty section keeps the journal from listing the files of another branch.
  told.push_back({.priority = 75,
                  .share = 0.15,
                  .filtered = true,
                  .more = "openwolf handoff show",
                  .subject = std::string(work_subject)});
  shelf = on_this_branch(host, std::move(shelf));
  if (!keeps_words(host)) {
    for (Checkpoint& each : shelf) {
      each.goal = each.earlier_goal = each.answer =
          ""; // From before, and the log would get a copy.
    }
  }
  if (!shelf.empty()) {
    const Wording& wording = wording_for(lang);
    const Checkpoint& checkpoint = handed_over(shelf);
    told[0].title = text::format("{} ({})", wording.handoff, origin_of(checkpoint, lang));
    Checkpoint shown = abridged(checkpoint);
    // Its goal is older than the checkpoint, by a time that is not kept.
    mark_outdated(host, {{&shown.goal, 0}, {&shown.earlier_goal, 0}, {&shown.answer, shown.time}});
    told[0].lines = lines_of(shown, host.project_root(), lang);
    if (const Checkpoint& newest = shelf.front();
        newest.goal != checkpoint.goal && states_work(newest)) {
      add_line(told[0].lines, wording.later, abridged(newest).goal);
    }
  }
  return told;
}

class Handoff final : public Module {
public:
  explicit Handoff(Host host) : host_(host) {}

  void on_event(const Event& event, Reply& /*reply*/) override {
    if (!call<host::Later>(host_)) {
      observe(host_, event);
      if (event.kind != EventKind::session_end) {
        return;
      }
    }
    const Session log = host_.session();
    const auto weighed = find_last<Weighed>(log);
    const auto last = find_last<host::EventRecord>(log);
    if (event.kind == EventKind::session_end && weighed && last &&
        last->position <= weighed->data.position) {
      return;
    }
    if (const std::optional<Checkpoint> checkpoint = checkpoint_of(host_, event)) {
      save_if_changed(*checkpoint);
    }
    append(log, "", Weighed{.position = last ? last->position : 0});
    if (event.kind != EventKind::session_end) {
      prepare_carry_over(host_, event);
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
  void save_if_changed(const Checkpoint& checkpoint) const {
    Checkpoint work = checkpoint;
    work.time = 0;
    work.commit.clear();
    const std::string state = text::content_hash(to_wire(work).dump());
    const auto last = find_last<Saved>(host_.session(), {.key = checkpoint.id});
    if (!last || last->data.state != state) {
      save(host_, checkpoint);
      append(host_.session(), checkpoint.id, Saved{.state = state, .branch = checkpoint.branch});
    }
  }

  // A resumed session gets what it got then, so that its digest is not sent again.
  Told sections(const open::Digest::Request& request) const {
    const std::string& source = request.source;
    if (source == "resume") {
      const auto told = find_last<Told>(host_.session());
      return told ? told->data : Told{};
    }
    if (source == "subagent") {
      return {};
    }
    const bool goes_on =
        source == "compact" || (source == "clear" && follow_cleared(host_, request.agent));
    Told told = goes_on ? carry_over(host_, request) : handoff_of(host_, request.lang);
    try {
      append(host_.session(), "", told, TextKind::output);
    } catch (const Error&) {
      // `openwolf resume` has no session, and a read-only one has no log.
    }
    return told;
  }

  Checkpoint named(std::string_view id) const {
    for (const Checkpoint& checkpoint : checkpoints(host_)) {
      if (text::equals_ignoring_case(checkpoint.id, id) || checkpoint.session == id) {
        return checkpoint;
      }
    }
    throw Error(
        text::format("there is no checkpoint '{}'; `openwolf handoff list` lists them", id));
  }

  Result show(std::string_view id) const {
    const Shelf all = id.empty() ? checkpoints(host_) : Shelf{named(id)};
    if (all.empty()) {
      return {{}, std::string(no_checkpoint)};
    }
    const Shelf here = on_this_branch(host_, all);
    const Checkpoint& checkpoint = handed_over(here.empty() ? all : here);
    return {to_wire(checkpoint),
            text::format("{} ({})\n{}", checkpoint.id, origin_of(checkpoint),
                         text::join(lines_of(checkpoint, host_.project_root()), "\n"))};
  }

  Result list() const {
    const Shelf all = checkpoints(host_);
    std::string out;
    for (const Checkpoint& each : all) {
      out += text::format("{}  {:<28}  {}{}\n", each.id, origin_of(each),
                          each.branch.empty() ? "" : each.branch + ": ",
                          text::shortened(each.goal, 60));
    }
    return {Json::object({{"checkpoints", to_wire(all)}}),
            all.empty() ? std::string(no_checkpoint) : out};
  }

  Result remove(std::string_view typed, bool dry_run) const {
    const std::string id = typed.empty() ? "" : named(typed).id;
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
