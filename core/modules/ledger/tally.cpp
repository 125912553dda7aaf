#include "modules/ledger/tally.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

// A module writes to its own topic of this name when it hands out more of a result it has replaced.
constexpr std::string_view fetched_topic = ".fetched";

class Counter {
public:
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
      } else if (record.topic.ends_with(fetched_topic)) {
        count_fetch_back(record);
      }
    }
    for (const Replacement& replacement : replacements_) {
      const int64_t balance =
          replacement.saved - std::min(replacement.fetched, replacement.original);
      (balance > 0 ? tally_.totals.avoided : tally_.totals.injected) += std::abs(balance);
    }
    for (const int64_t saved : savings_) {
      tally_.totals.avoided += saved;
      tally_.totals.withheld_reads += saved > 0 ? 1 : 0;
    }
    return std::move(tally_);
  }

private:
  using ActorAndPath = std::pair<std::string, std::string>;

  void count_delivery(const Record& record) {
    tally_.totals.injected += record.data["tokens"].integer();
    if (record.data["channel"] == "withheld") {
      // A second withholding with no read between is the same content asked for twice.
      if (const auto open = open_savings_.find({record.actor, record.key});
          open != open_savings_.end() && !open->second.read_since) {
        savings_[open->second.index] = 0;
      }
      open_savings_[{record.actor, record.key}] = {savings_.size(), false};
      savings_.push_back(record.data["saved"].integer());
    } else if (record.data["channel"] == "denial") {
      ++tally_.totals.denials;
    } else if (record.data["channel"] == "replacement") {
      replacement_of_call_[{record.data["module"].string(), record.key}] = replacements_.size();
      replacements_.push_back({record.data["saved"].integer(), record.data["original"].integer()});
    }
  }

  void count_fetch_back(const Record& record) {
    const std::string module = record.topic.substr(0, record.topic.size() - fetched_topic.size());
    if (const auto found = replacement_of_call_.find({module, record.key});
        found != replacement_of_call_.end()) {
      replacements_[found->second].fetched += std::max<int64_t>(record.data["tokens"].integer(), 0);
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
        count_fetch({record.actor, file["path"].string()}, file["tokens"].integer());
      } else if (record.key == "after_write") {
        count_write(file, written.insert(file["path"].string()).second);
      }
    }
  }

  void count_read(const std::string& actor, const Json& file) {
    const std::string path = file["path"].string();
    const int64_t tokens = file["tokens"].integer();
    const bool whole = !file.has("first_line");
    const bool repeated = whole && !in_context_[path].insert(actor).second;
    FileUse& use = tally_.reads[path];
    use = {use.count + 1, use.tokens + tokens, use.repeated || repeated, ""};
    ++tally_.totals.reads;
    tally_.totals.repeated_reads += repeated ? 1 : 0;
    tally_.totals.read_tokens += tokens;
    count_fetch({actor, path}, whole ? INT64_MAX : tokens);
  }

  // Whatever the actor fetches of a file after a withholding was not avoided.
  void count_fetch(const ActorAndPath& file, int64_t tokens) {
    if (const auto open = open_savings_.find(file); open != open_savings_.end()) {
      int64_t& saved = savings_[open->second.index];
      saved -= std::min(saved, tokens);
      open->second.read_since = true;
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

  struct OpenSaving {
    size_t index;
    bool read_since;
  };

  // To fetch more than `original` would have taken a further call without us too.
  struct Replacement {
    int64_t saved;
    int64_t original;
    int64_t fetched = 0;
  };

  Tally tally_;
  std::vector<Replacement> replacements_;
  std::map<std::pair<std::string, std::string>, size_t> replacement_of_call_; // By module and call.
  std::vector<int64_t> savings_; // Tokens, for each withholding.
  std::map<ActorAndPath, OpenSaving> open_savings_;
  std::map<std::string, std::set<std::string>> in_context_; // The actors that hold each file.
};

} // namespace

Tally tally_of(const std::vector<Record>& log) { return Counter().count(log); }

} // namespace wolf::ledger
