#include "modules/learning/learn/commands.hpp"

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
  std::vector<Json> unread() const {
    // Whether those are read, and where their rules go, is for a pass in that project.
    const std::vector<std::string> keys = host_.invoke("recall.sessions_of_projects").strings();
    const std::set<std::string> elsewhere(keys.begin(), keys.end());
    std::vector<std::pair<int64_t, Json>> found;
    for (const Json& each :
         host_.invoke("sessions list", Json::object({{"limit", 100'000}}))["sessions"].items()) {
      if (const Progress progress = memory_.progress_in(each);
          progress.turns < each["turns"].integer() &&
          !elsewhere.contains(each["agent"].string() + " " + each["session"].string())) {
        found.emplace_back(progress.failures, each);
      }
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    std::vector<Json> conversations;
    std::ranges::transform(found, std::back_inserter(conversations),
                           [](const auto& each) { return each.second; });
    return conversations;
  }

  Result run() {
    std::string error;
    save_skills();
    for (const Json& conversation : unread()) {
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
    for (const Json& tidied : host_.collect("skills.tidy").items()) {
      for (const Json& name : tidied["archived"].items()) {
        learned_.push(Json::object({{"kind", "archived skill"}, {"id", name}, {"text", "unused"}}));
      }
    }
    return report(error);
  }

private:
  void read(const Json& conversation) {
    const std::vector<Json> turns =
        host_.invoke("sessions show", Json::object({{"id", conversation["session"]}}))["entries"]
            .items();
    auto done =
        std::min(static_cast<size_t>(memory_.progress_in(conversation).turns), turns.size());
    while (done < turns.size() && calls_left_ > 0) {
      const std::span<const Json> stretch = stretch_of(std::span(turns).subspan(done));
      Lessons lessons;
      if (std::ranges::any_of(stretch, [](const Json& turn) { return turn["role"] == "user"; })) {
        host_.progress(text::format("Reading session {}", conversation["session"].view()));
        --calls_left_;
        ++calls_;
        const Json answer = host_.invoke(
            "llm.ask",
            Json::object({{"system", task}, {"prompt", prompt_for(stretch, known_skills())}}));
        lessons = lessons_in(answer["text"].view(), stretch);
      }
      done += stretch.size();
      dropped_ += lessons.dropped;
      std::ranges::for_each(memory_.keep(conversation, lessons, static_cast<int64_t>(done)),
                            [&](const Json& item) { learned_.push(item); });
      save_skills();
    }
  }

  Json known_skills() const {
    try {
      return host_.invoke("skills", Json::object({{"action", "list"}}))["skills"];
    } catch (const Error&) {
      return Json::array(); // The module is off.
    }
  }

  void save_skills() {
    for (const auto& [row, skill] : memory_.waiting_skills()) {
      try {
        learned_.push(Json::object({{"kind", "skill"},
                                    {"id", host_.invoke("skills.save", skill)["name"]},
                                    {"text", skill["description"]}}));
      } catch (const Error& error) {
        learned_.push(Json::object(
            {{"kind", "refused skill"}, {"id", skill["name"]}, {"text", error.what()}}));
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
  if (!host.invoke("recall.is_own").boolean()) {
    throw Error(host.notes().locate("state/private/recall.conversations.db") +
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
  host.invoke("sessions index");
  if (!arguments["dry_run"].boolean()) {
    return pass.run();
  }
  const std::vector<Json> unread = pass.unread();
  std::string out = text::format("{} unread; a pass makes up to {}.\n",
                                 text::counted(std::ssize(unread), "conversation"),
                                 text::counted(host.config()["max_calls"].integer(), "model call"));
  for (size_t index = 0; index < std::min<size_t>(unread.size(), 10); ++index) {
    out +=
        text::format("  {}  {}\n", unread[index]["session"].view(), unread[index]["title"].view());
  }
  return {Json::object({{"dry_run", true}, {"conversations", Json::array_of(unread)}}), out};
}

} // namespace wolf::learn
