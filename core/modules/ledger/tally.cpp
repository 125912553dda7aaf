#include "modules/ledger/tally.hpp"

#include "contracts/agent.hpp"
#include "contracts/host.hpp"
#include "contracts/host_topics.hpp"
#include "contracts/ledger.hpp"
#include "formats/names.hpp"
#include "util/shell/plain_read.hpp"
#include "util/text/tokens.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

namespace wolf::ledger {
namespace {

// The first text of each answer starts so, and the agent wraps an answer once.
constexpr std::string_view sender = "[openwolf] ";

std::string writer_of(const Record& record) {
  return record.topic.substr(0, record.topic.rfind('.'));
}

class Counter {
public:
  explicit Counter(const Framing& framing) : framing_(framing), savings_(framing, tally_) {}

  Tally count(const std::vector<Record>& log) {
    tally_.started = tally_.ended = log.empty() ? 0 : log.front().time;
    for (const Record& record : log) {
      tally_.logged_until = std::max(tally_.logged_until, record.time);
      tally_.now = {record.actor, record.time, tally_.steps[record.actor]};
      if (is_of<host::DeliveryRecord>(record)) {
        count_delivery(logged<host::DeliveryRecord>(record));
      } else if (is_of<host::EventRecord>(record)) {
        count_event(logged<host::EventRecord>(record));
      } else if (is_of<host::Reset>(record)) {
        // Also by a trim, after which a read is no repeat.
        for (auto& [path, holders] : in_context_) {
          holders.erase(record.actor);
        }
      } else if (is_of<Standing>(record)) {
        for (const auto& [source, tokens] : logged<Standing>(record).data) {
          tally_.inject(source, tokens);
        }
      } else if (is_of<usage::Cut>(record)) {
        savings_.note_cut(writer_of(record), logged<usage::Cut>(record));
      } else if (is_of<usage::Fetched>(record)) {
        savings_.note_fetch(writer_of(record), logged<usage::Fetched>(record));
      }
    }
    tally_.savings = savings_.settle();
    return std::move(tally_);
  }

private:
  void count_delivery(const Delivery& record) {
    const std::string& module = record.data.module;
    const std::string& channel = record.data.channel;
    const int64_t wrapping = channel == "replacement"                ? framing_.replacement
                             : !record.data.text.starts_with(sender) ? 0
                             : channel == "note"                     ? framing_.note
                                                                     : framing_.refusal;
    tally_.inject(module, record.data.tokens + wrapping);
    if (channel == "withheld") {
      savings_.withhold(record, in_context_[record.key].contains(record.actor));
    } else if (channel == "denial") {
      ++tally_.totals.denials;
      ++tally_.totals.shares[module].denials;
      tally_.totals.denied_writes += record.data.event == "before_write" ? 1 : 0;
      tally_.totals.denied_commands += record.data.event == "before_shell" ? 1 : 0;
      for (const std::string& path : std::exchange(just_denied_[record.actor], {})) {
        denied_writes_[{record.actor, path}] = module;
      }
    } else if (channel == "replacement") {
      savings_.replace(record);
    } else {
      ++tally_.totals.shares[module].notes;
    }
  }

  void count_event(const Logged<host::EventRecord>& record) {
    tally_.began_by_resuming |= record.time == tally_.started && record.data.source == "resume";
    tally_.has_ended_turn |= record.key == "turn_end";
    tally_.steps[record.actor] +=
        text::is_listed(record.key, "before_read before_write before_shell before_search turn_end")
            ? 1
            : 0;
    if (record.key == "turn_end" || record.key == "session_end") {
      return;
    }
    tally_.ended = std::max(tally_.ended, record.time);
    if (record.data.failed) {
      return;
    }
    if (record.key == "compaction" ||
        (record.key == "session_start" && record.data.source != "resume")) {
      in_context_.clear();
    }
    std::set<std::string> written;
    for (const host::EventRecord::File& file : record.data.files) {
      if (record.key == "after_read") {
        count_read(record.actor, file);
      } else if (record.key == "after_shell" || record.key == "after_search") {
        savings_.print({record.actor, file.path}, file.tokens.value_or(0));
      } else if (record.key == "before_write" && record.data.denied) {
        just_denied_[record.actor].push_back(file.path);
      } else if (record.key == "after_write") {
        count_second_try({record.actor, file.path}, file.tokens.value_or(0));
        savings_.write({record.actor, file.path});
        count_write(file, written.insert(file.path).second);
      }
    }
    // A plain read has an event of its own, which tells how much it fetched.
    if (record.key == "after_shell" && !shell::plain_read(record.data.command)) {
      savings_.run(record.actor, record.data.command);
    }
  }

  void count_read(const std::string& actor, const host::EventRecord::File& file) {
    const std::string& path = file.path;
    const int64_t tokens = file.tokens.value_or(0);
    const bool whole = !file.first_line;
    // Another size shows that a command or the user has changed the file.
    const bool repeated = whole && std::exchange(in_context_[path][actor], tokens) == tokens;
    FileUse& use = tally_.reads[path];
    use = {use.count + 1, use.tokens + tokens, use.repeated || repeated, ""};
    ++tally_.totals.reads;
    tally_.totals.repeated_reads += repeated ? 1 : 0;
    tally_.totals.read_tokens += tokens;
    tally_.totals.repeated_tokens += repeated ? tokens : 0;
    tally_.totals.memory_tokens +=
        whole && path == knowledge::in_wolf(knowledge::memory_file) ? tokens : 0;
    tally_.totals.anatomy_tokens +=
        whole && path == knowledge::in_wolf(knowledge::anatomy_file) ? tokens : 0;
    savings_.read({actor, path}, tokens, whole);
  }

  // After a denial, the model says the write twice.
  void count_second_try(const ActorAndPath& file, int64_t tokens) {
    if (const auto denied = denied_writes_.extract(file)) {
      tally_.inject(denied.mapped(),
                    framing_.file_call + text::estimate_tokens(file.second) + tokens, true);
    }
  }

  void count_write(const host::EventRecord::File& file, bool first_in_call) {
    const std::string& path = file.path;
    FileUse& use = tally_.writes[path];
    use.tokens += file.tokens.value_or(0);
    if (use.change != "create" || file.change == "remove") {
      use.change = file.change;
    }
    tally_.totals.writes += first_in_call ? 1 : 0;
    tally_.totals.write_tokens += file.tokens.value_or(0);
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

template <class Service> typename Service::Reply ask(const Host& host, std::string_view adapter) {
  return is_offered<Service>(host, adapter) ? call<Service>(host, {}, adapter)
                                            : typename Service::Reply();
}

// All zero for an adapter that does not say, or is gone.
Framing framing_of(const Host& host, std::string_view agent) {
  using text::estimate_tokens;
  const auto texts = ask<agent::Framing>(host, agent);
  return {estimate_tokens(texts.note),        estimate_tokens(texts.refusal),
          estimate_tokens(texts.replacement), estimate_tokens(texts.file_call),
          estimate_tokens(texts.range),       estimate_tokens(texts.shell_call)};
}

} // namespace

Tally tally_of(const Host& host, std::string_view agent, const std::vector<Record>& log) {
  return Counter(framing_of(host, agent)).count(log);
}

void log_standing_text(const Host& host, const Event& start) {
  if (start.source == Source::resume) {
    return;
  }
  Standing tokens;
  for (const auto& [source, sent] : to_wire(ask<agent::Standing>(host, start.agent)).members()) {
    tokens[source] = text::estimate_tokens(sent.view());
  }
  append(host.session(), "", tokens);
}

} // namespace wolf::ledger
