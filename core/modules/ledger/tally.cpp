#include "modules/ledger/tally.hpp"

#include "util/text/tokens.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

// The first text of each answer starts so, and the agent wraps an answer once.
constexpr std::string_view sender = "[openwolf] ";

class Counter {
public:
  explicit Counter(const Framing& framing) : framing_(framing), savings_(framing, tally_.totals) {}

  Tally count(const std::vector<Record>& log) {
    tally_.started = tally_.ended = log.empty() ? 0 : log.front().time;
    for (const Record& record : log) {
      tally_.logged_until = std::max(tally_.logged_until, record.time);
      if (record.time == tally_.started && record.data["source"] == "resume") {
        tally_.began_by_resuming = true;
      }
      if (record.topic == "delivery") {
        count_delivery(record);
      } else if (record.topic == "event") {
        count_event(record);
      } else if (record.topic == standing_topic) {
        for (const auto& [source, tokens] : record.data.members()) {
          tally_.totals.inject(source, tokens.integer());
        }
      } else if (record.topic.ends_with(".cut")) {
        savings_.note_cut(record);
      } else if (record.topic.ends_with(".fetched")) {
        savings_.note_fetch(record);
      }
    }
    tally_.savings = savings_.settle();
    return std::move(tally_);
  }

private:
  void count_delivery(const Record& record) {
    const std::string module = record.data["module"].string();
    const std::string channel = record.data["channel"].string();
    const int64_t wrapping = channel == "replacement" ? framing_.replacement
                             : !record.data["text"].view().starts_with(sender) ? 0
                             : channel == "note"                               ? framing_.note
                                                                               : framing_.refusal;
    tally_.totals.inject(module, record.data["tokens"].integer() + wrapping);
    if (channel == "withheld") {
      savings_.withhold(record, in_context_[record.key].contains(record.actor));
    } else if (channel == "denial") {
      ++tally_.totals.denials;
      ++tally_.totals.shares[module].denials;
      for (const std::string& path : std::exchange(just_denied_[record.actor], {})) {
        denied_writes_[{record.actor, path}] = module;
      }
    } else if (channel == "replacement") {
      savings_.replace(record);
    }
  }

  void count_event(const Record& record) {
    if (record.key == "turn_end" || record.key == "session_end") {
      return;
    }
    tally_.ended = std::max(tally_.ended, record.time);
    if (record.data["failed"].boolean()) {
      return;
    }
    if (record.key == "compaction" ||
        (record.key == "session_start" && record.data["source"] != "resume")) {
      in_context_.clear();
    }
    std::set<std::string> written;
    for (const Json& file : record.data["files"].items()) {
      if (record.key == "after_read") {
        count_read(record.actor, file);
      } else if (record.key == "after_shell" || record.key == "after_search") {
        savings_.print({record.actor, file["path"].string()}, file["tokens"].integer());
      } else if (record.key == "before_write" && record.data["denied"].boolean()) {
        just_denied_[record.actor].push_back(file["path"].string());
      } else if (record.key == "after_write") {
        count_second_try({record.actor, file["path"].string()}, file["tokens"].integer());
        count_write(file, written.insert(file["path"].string()).second);
      }
    }
    if (record.key == "after_shell") {
      savings_.run(record.actor, record.data["command"].view());
    }
  }

  void count_read(const std::string& actor, const Json& file) {
    const std::string path = file["path"].string();
    const int64_t tokens = file["tokens"].integer();
    const bool whole = !file.has("first_line");
    // Another size shows that a command or the user has changed the file.
    const bool repeated = whole && std::exchange(in_context_[path][actor], tokens) == tokens;
    FileUse& use = tally_.reads[path];
    use = {use.count + 1, use.tokens + tokens, use.repeated || repeated, ""};
    ++tally_.totals.reads;
    tally_.totals.repeated_reads += repeated ? 1 : 0;
    tally_.totals.read_tokens += tokens;
    tally_.totals.repeated_tokens += repeated ? tokens : 0;
    tally_.totals.memory_tokens += whole && path == ".wolf/memory.md" ? tokens : 0;
    tally_.totals.anatomy_tokens += whole && path == ".wolf/anatomy.md" ? tokens : 0;
    savings_.read({actor, path}, tokens, whole);
  }

  // After a denial, the model says the write twice.
  void count_second_try(const ActorAndPath& file, int64_t tokens) {
    if (const auto denied = denied_writes_.extract(file)) {
      tally_.totals.inject(denied.mapped(),
                           framing_.file_call + text::estimate_tokens(file.second) + tokens);
    }
  }

  void count_write(const Json& file, bool first_in_call) {
    const std::string path = file["path"].string();
    FileUse& use = tally_.writes[path];
    use.tokens += file["tokens"].integer();
    if (use.change != "create" || file["change"] == "remove") {
      use.change = file["change"].string();
    }
    tally_.totals.writes += first_in_call ? 1 : 0;
    tally_.totals.write_tokens += file["tokens"].integer();
    in_context_.erase(path);
  }

  Framing framing_;
  Tally tally_;
  Savings savings_;
  std::map<std::string, std::vector<std::string>> just_denied_; // The paths, by actor.
  std::map<ActorAndPath, std::string> denied_writes_;           // The module that denied each.
  // The tokens that each actor holds of a file, by path and actor.
  std::map<std::string, std::map<std::string, std::optional<int64_t>>> in_context_;
};

} // namespace

Tally tally_of(const std::vector<Record>& log, const Framing& framing) {
  return Counter(framing).count(log);
}

} // namespace wolf::ledger
