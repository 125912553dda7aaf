#include "modules/learning/learn/commands.hpp"

#include "contracts/llm.hpp"
#include "contracts/recall.hpp"
#include "contracts/skills.hpp"
#include "modules/learning/learn/memory.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <deque>
#include <iterator>
#include <ranges>
#include <set>
#include <utility>

namespace wolf::learn {
namespace {

// After one failure a conversation is sent alone, and after this many it is set aside.
constexpr int64_t most_failures = 2;

class Pass {
public:
  Pass(const Host& host, bool retries) : host_(host), memory_(host), retries_(retries) {}

  // The newest first; one on which the model has failed waits for the others.
  std::vector<ShownSession> unread(bool are_set_aside = false) const {
    // Whether those are read, and where their rules go, is for a pass in that project.
    const std::vector<std::string> keys = call<recall::SessionsOfProjects>(host_);
    const std::set<std::string> elsewhere(keys.begin(), keys.end());
    std::vector<ShownSession> found =
        call<recall::ListSessions>(host_, {.limit = 100'000}).sessions;
    std::erase_if(found, [&](const ShownSession& each) {
      const auto [turns, failures] = memory_.progress_in(each);
      return turns >= each.turns || elsewhere.contains(each.agent + " " + each.session) ||
             (failures >= most_failures && !retries_) != are_set_aside;
    });
    std::ranges::stable_partition(found,
                                  [&](const ShownSession& each) { return !has_failed(each); });
    return found;
  }

  Result run() {
    if (std::exchange(retries_, false)) {
      memory_.forget_failures();
    }
    save_skills();
    std::ranges::copy(unread(), std::back_inserter(queue_));
    try {
      while (!queue_.empty() && calls_ < host_.config()["max_calls"].integer()) {
        read(next_batch());
      }
    } catch (const Error& failure) {
      error_ = failure.what();
    }
    for (const auto& [plugin, tidied] : call_all<skills::Tidy>(host_)) {
      for (const std::string& name : tidied.archived) {
        learned_.push_back({"archived skill", name, "unused"});
      }
    }
    return report();
  }

private:
  bool has_failed(const ShownSession& conversation) const {
    return memory_.progress_in(conversation).failures > 0;
  }

  ShownSession with_turns(const ShownSession& conversation) const {
    try {
      return call<recall::ShowSession>(host_, {.id = conversation.session});
    } catch (const Error&) {
      memory_.note_failure(conversation); // Or it would hold up every pass.
      throw;
    }
  }

  Batch next_batch() {
    Batch batch;
    while (!queue_.empty()) {
      const ShownSession& next = queue_.front();
      const bool goes_alone = has_failed(next);
      if ((goes_alone && batch.has_words()) ||
          !batch.add(with_turns(next), memory_.progress_in(next).turns)) {
        break;
      }
      queue_.pop_front();
      if (goes_alone) {
        break;
      }
    }
    return batch;
  }

  // Throws Error if no answer comes, which is no conversation's fault.
  void read(const Batch& batch) {
    Lessons lessons;
    if (batch.has_words()) {
      host_.progress("Reading " + text::counted(std::ssize(batch.stretches()), "conversation"));
      ++calls_;
      const auto answer =
          call<llm::Ask>(host_, {.system = std::string(task),
                                 .prompt = batch.prompt(memory_.preferences(), known_skills()),
                                 .cheap = true,
                                 .tells_problem = true});
      try {
        lessons = answer.problem ? throw Error(*answer.problem) : lessons_in(answer.text, batch);
        error_.clear();
      } catch (const Error& unusable) {
        error_ = unusable.what();
        return put_back(batch);
      }
    }
    dropped_ += lessons.dropped;
    std::ranges::copy(memory_.keep(batch, lessons), std::back_inserter(learned_));
    save_skills();
  }

  // The model may have balked at only one of them, so each of several gets another try.
  void put_back(const Batch& batch) {
    const auto count = std::ranges::count_if(
        batch.stretches(), [](const Stretch& each) { return !each.said.empty(); });
    for (const Stretch& stretch : std::views::reverse(batch.stretches())) {
      const ShownSession& conversation = stretch.conversation;
      std::erase_if(queue_, [&](const ShownSession& each) {
        return origin_of(each) == origin_of(conversation);
      });
      if (!stretch.said.empty()) {
        memory_.note_failure(conversation);
      }
      if (count > 1 || stretch.said.empty()) {
        queue_.push_back(conversation);
      }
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
        learned_.push_back({"skill", call<skills::Save>(host_, skill).name, skill.description});
      } catch (const Error& error) {
        learned_.push_back({"refused skill", skill.name, error.what()});
      }
      memory_.drop_waiting_skill(row);
    }
  }

  Result report() const {
    const int64_t left = std::ssize(unread());
    const int64_t set_aside = std::ssize(unread(true));
    std::string out;
    for (const auto& [kind, id, words] : learned_) {
      out += text::format("{} {}: {}\n", kind, id, words);
    }
    out += text::format("Made {}; {} still unread.\n", text::counted(calls_, "model call"),
                        text::counted(left, "conversation"));
    out += dropped_ == 0 ? ""
                         : text::format("Left out {}: not backed by a short sentence that you "
                                        "wrote, or over the limit.\n",
                                        text::counted(dropped_, "item"));
    out += memory_.proposed_rules().empty() ? ""
                                            : "Proposed rules wait for `openwolf learn review`.\n";
    out += set_aside == 0 ? ""
                          : text::format("Set aside {} that the model would not read; `openwolf "
                                         "learn --retry` sends them again.\n",
                                         text::counted(set_aside, "conversation"));
    out += error_.empty() ? "" : "Stopped: " + error_;
    return {Json::object({{"learned", to_wire(learned_)},
                          {"calls", calls_},
                          {"dropped", dropped_},
                          {"unread", left},
                          {"set_aside", set_aside},
                          {"error", error_.empty() ? Json() : error_}}),
            out, !error_.empty()};
  }

  const Host& host_;
  Memory memory_;
  bool retries_;
  std::deque<ShownSession> queue_;
  int64_t calls_ = 0;
  int64_t dropped_ = 0;
  std::vector<Learned> learned_;
  std::string error_;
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
  Pass pass(host, arguments["retry"].boolean());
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
