#include "modules/ledger/tally.hpp"

#include "lib/text/tokens.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

// A module writes to its own topic of this name when it hands out more of a result it has replaced.
constexpr std::string_view fetched_topic = ".fetched";
// The least that a command to fetch it takes.
constexpr std::string_view fetch_command = "openwolf output 0a1b2c3d --lines 1-2";
// The first text of each answer starts so, and the agent wraps an answer once.
constexpr std::string_view sender = "[openwolf] ";

class Counter {
public:
  explicit Counter(const Framing& framing) : framing_(framing) {}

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
      } else if (record.topic.ends_with(fetched_topic)) {
        count_fetch_back(record);
      }
    }
    settle();
    return std::move(tally_);
  }

private:
  using ActorAndPath = std::pair<std::string, std::string>;

  void settle() {
    Totals& totals = tally_.totals;
    for (const auto& [module, saved, original, fetched] : replacements_) {
      const int64_t balance = saved - std::min(fetched, original);
      totals.avoid(module, std::max<int64_t>(balance, 0));
      totals.inject(module, std::max<int64_t>(-balance, 0));
    }
    for (const Saving& saving : savings_) {
      totals.avoid(saving.module, saving.left);
      totals.withheld_reads += saving.left > 0 ? 1 : 0;
    }
  }

  int64_t file_call(std::string_view path) const {
    return framing_.file_call + text::estimate_tokens(path);
  }

  void count_delivery(const Record& record) {
    const std::string module = record.data["module"].string();
    const std::string channel = record.data["channel"].string();
    const int64_t wrapping = channel == "replacement" ? framing_.replacement
                             : !record.data["text"].view().starts_with(sender) ? 0
                             : channel == "note"                               ? framing_.note
                                                                               : framing_.refusal;
    tally_.totals.inject(module, record.data["tokens"].integer() + wrapping);
    if (channel == "withheld") {
      count_withholding({record.actor, record.key}, module, record.data["saved"].integer());
    } else if (channel == "denial") {
      ++tally_.totals.denials;
      for (const std::string& path : std::exchange(just_denied_[record.actor], {})) {
        denied_writes_[{record.actor, path}] = module;
      }
    } else if (channel == "replacement") {
      replacement_of_call_[{module, record.key}] = replacements_.size();
      replacements_.push_back(
          {module, record.data["saved"].integer(), record.data["original"].integer()});
    }
  }

  void count_withholding(const ActorAndPath& file, const std::string& module, int64_t saved) {
    // A second withholding with no read between is the same content asked for twice.
    if (const auto open = open_savings_.find(file);
        open != open_savings_.end() && !savings_[open->second].read_since) {
      count_fetch(file, INT64_MAX, file_call(file.second));
    }
    open_savings_[file] = savings_.size();
    savings_.push_back({module, saved});
  }

  void count_fetch_back(const Record& record) {
    const std::string module = record.topic.substr(0, record.topic.size() - fetched_topic.size());
    const int64_t tokens = std::max<int64_t>(record.data["tokens"].integer(), 0);
    tally_.totals.inject(module, framing_.shell_call + text::estimate_tokens(fetch_command));
    if (const auto found = replacement_of_call_.find({module, record.key});
        found != replacement_of_call_.end()) {
      replacements_[found->second].fetched += tokens;
    } else {
      tally_.totals.inject(module, tokens); // The saving stands in another session's row.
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
      } else if (record.key == "after_shell") {
        count_fetch({record.actor, file["path"].string()}, file["tokens"].integer(),
                    framing_.shell_call + text::estimate_tokens(file["path"].view()));
      } else if (record.key == "before_write" && record.data["denied"].boolean()) {
        just_denied_[record.actor].push_back(file["path"].string());
      } else if (record.key == "after_write") {
        count_second_try({record.actor, file["path"].string()}, file["tokens"].integer());
        count_write(file, written.insert(file["path"].string()).second);
      }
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
    count_fetch({actor, path}, whole ? INT64_MAX : tokens,
                file_call(path) + (whole ? 0 : framing_.range));
  }

  // Whatever the actor fetches of a file after a withholding was not avoided, and until it has all
  // of it, the call is one that we caused.
  void count_fetch(const ActorAndPath& file, int64_t tokens, int64_t call) {
    if (const auto open = open_savings_.find(file); open != open_savings_.end()) {
      Saving& saving = savings_[open->second];
      tally_.totals.inject(saving.module, saving.left > 0 ? call : 0);
      saving.left -= std::min(saving.left, tokens);
      saving.read_since = true;
    }
  }

  // After a denial, the model says the write twice.
  void count_second_try(const ActorAndPath& file, int64_t tokens) {
    if (const auto denied = denied_writes_.extract(file)) {
      tally_.totals.inject(denied.mapped(), file_call(file.second) + tokens);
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

  struct Saving {
    std::string module;
    int64_t left;
    bool read_since = false;
  };

  // To fetch more than `original` would have taken a further call without us too.
  struct Replacement {
    std::string module;
    int64_t saved;
    int64_t original;
    int64_t fetched = 0;
  };

  Framing framing_;
  Tally tally_;
  std::vector<Replacement> replacements_;
  std::map<std::pair<std::string, std::string>, size_t> replacement_of_call_; // By module and call.
  std::vector<Saving> savings_; // One for each withholding.
  std::map<ActorAndPath, size_t> open_savings_;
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
