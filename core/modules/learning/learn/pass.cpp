#include "modules/learning/learn/commands.hpp"

#include "contracts/llm.hpp"
#include "contracts/recall.hpp"
#include "contracts/skills.hpp"
#include "modules/learning/learn/memory.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <set>

namespace wolf::learn {
namespace {

class Pass {
public:
  explicit Pass(const Host& host)
      : host_(host), memory_(host), calls_left_(host.config()["max_calls"].integer()) {}

  // The newest first; one on which the model has failed waits for the others.
  std::vector<ShownSession> unread() const {
    // Whether those are read, and where their rules go, is for a pass in that project.
    const std::vector<std::string> keys = call<recall::SessionsOfProjects>(host_);
    const std::set<std::string> elsewhere(keys.begin(), keys.end());
    std::vector<ShownSession> found =
        call<recall::ListSessions>(host_, {.limit = 100'000}).sessions;
    std::erase_if(found, [&](const ShownSession& each) {
      return memory_.progress_in(each).turns >= each.turns ||
             elsewhere.contains(each.agent + " " + each.session);
    });
    std::ranges::stable_sort(
        found, {}, [&](const ShownSession& each) { return memory_.progress_in(each).failures; });
    return found;
  }

  Result run() {
    std::string error;
    save_skills();
    for (const ShownSession& conversation : unread()) {
      try {
        read(conversation);
      } catch (const Error& failure) {
        memory_.note_failure(conversation);
        error = failure.what();
      }
      if (calls_left_ == 0 || !error.empty()) {
        break;
      }
    }
    for (const auto& [plugin, tidied] : call_all<skills::Tidy>(host_)) {
      for (const std::string& name : tidied.archived) {
        learned_.push(Json::object({{"kind", "archived skill"}, {"id", name}, {"text", "unused"}}));
      }
    }
    return report(error);
  }

private:
  void read(const ShownSession& conversation) {
    const std::vector<ShownTurn> turns =
        call<recall::ShowSession>(host_, {.id = conversation.session})
            .entries.value_or(std::vector<ShownTurn>());
    auto done =
        std::min(static_cast<size_t>(memory_.progress_in(conversation).turns), turns.size());
    while (done < turns.size() && calls_left_ > 0) {
      const std::span<const ShownTurn> stretch = stretch_of(std::span(turns).subspan(done));
      Lessons lessons;
      if (std::ranges::any_of(stretch, [](const ShownTurn& turn) { return turn.role == "user"; })) {
        host_.progress(text::format("Reading session {}", conversation.session));
        --calls_left_;
        ++calls_;
        const auto answer = call<llm::Ask>(
            host_, {.system = std::string(task), .prompt = prompt_for(stretch, known_skills())});
        lessons = lessons_in(answer.text, stretch);
      }
      done += stretch.size();
      dropped_ += lessons.dropped;
      std::ranges::for_each(memory_.keep(conversation, lessons, static_cast<int64_t>(done)),
                            [&](const Json& item) { learned_.push(item); });
      save_skills();
    }
  }

  std::vector<skills::Manage::Item> known_skills() const {
    try {
      return call<skills::Manage>(host_).skills;
    } catch (const Error&) {
      return {}; // The module is off.
    }
  }

  void save_skills() {
    for (const auto& [row, skill] : memory_.waiting_skills()) {
      try {
        learned_.push(Json::object({{"kind", "skill"},
                                    {"id", call<skills::Save>(host_, skill).name},
                                    {"text", skill.description}}));
      } catch (const Error& error) {
        learned_.push(
            Json::object({{"kind", "refused skill"}, {"id", skill.name}, {"text", error.what()}}));
      }
      memory_.drop_waiting_skill(row);
    }
  }

  Result report(const std::string& error) const {
    const int64_t left = std::ssize(unread());
    std::string out;
    for (const Json& item : learned_.items()) {
      out +=
          text::format("{} {}: {}\n", item["kind"].view(), item["id"].view(), item["text"].view());
    }
    out += text::format("Made {}; {} still unread.\n", text::counted(calls_, "model call"),
                        text::counted(left, "conversation"));
    out += dropped_ == 0 ? ""
                         : text::format("Left out {}: not backed by a short sentence that you "
                                        "wrote, or over the limit.\n",
                                        text::counted(dropped_, "item"));
    out += memory_.proposed_rules().empty() ? ""
                                            : "Proposed rules wait for `openwolf learn review`.\n";
    out += error.empty() ? "" : "Stopped: " + error;
    return {Json::object({{"learned", learned_},
                          {"calls", calls_},
                          {"dropped", dropped_},
                          {"unread", left},
                          {"error", error.empty() ? Json() : error}}),
            out, !error.empty()};
  }

  const Host& host_;
  Memory memory_;
  int64_t calls_left_;
  int64_t calls_ = 0;
  int64_t dropped_ = 0;
  Json learned_ = Json::array();
};

// What is learned reaches every project, so turns that came with a copy of it must not pass for the
// user's.
void require_own_conversations(const Host& host) {
  if (const auto found = call<recall::IsOwn>(host); !found.is_own) {
    throw Error(found.store +
                " was not started under this ~/.openwolf, so it "
                "may hold someone else's words; move it away, and yours are read again from the "
                "transcripts");
  }
}

} // namespace

Result run_pass(const Host& host, const Json& arguments) {
  Pass pass(host);
  const platform::FileLock lock(platform::home_folder() + "/.openwolf/locks/learn.lock", 0);
  if (!lock) {
    throw Error("another learning pass is running; try again when it is done");
  }
  require_own_conversations(host);
  call<recall::IndexSessions>(host);
  if (!arguments["dry_run"].boolean()) {
    return pass.run();
  }
  const std::vector<ShownSession> unread = pass.unread();
  std::string out = text::format("{} unread; a pass makes up to {}.\n",
                                 text::counted(std::ssize(unread), "conversation"),
                                 text::counted(host.config()["max_calls"].integer(), "model call"));
  for (size_t index = 0; index < std::min<size_t>(unread.size(), 10); ++index) {
    out += text::format("  {}  {}\n", unread[index].session, unread[index].title.value_or(""));
  }
  return {Json::object({{"dry_run", true}, {"conversations", to_wire(unread)}}), out};
}

} // namespace wolf::learn
