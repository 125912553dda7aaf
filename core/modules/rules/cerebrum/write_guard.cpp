#include "modules/rules/cerebrum/write_guard.hpp"

#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/search.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

// For all rules and files of one event, and well within the host's deadline of two seconds.
constexpr int64_t time_limit_ns = 900'000'000;

struct Probe {
  Json rule;
  std::string source;
  bool is_regex = false;
};

// Denials come before warnings.
std::vector<Probe> probes_for(const Host& host, const Json& rules, const File& file, bool regexes) {
  std::vector<Probe> probes;
  for (const Json& rule : rules.items()) {
    const Json sources = rule[regexes ? "regexes" : "literals"];
    if (!sources.empty() && holds_for_file(host, rule, file.path)) {
      for (const std::string& source : sources.strings()) {
        // Compiling an expression costs more than the rest of the check.
        if (!regexes || text::contains(file.added, required_start(source))) {
          probes.push_back({rule, source, regexes});
        }
      }
    }
  }
  std::ranges::stable_partition(probes,
                                [](const Probe& probe) { return probe.rule["denies"].boolean(); });
  return probes;
}

class WriteGuard {
public:
  explicit WriteGuard(const Host& host) : host_(host) {}

  void check(const File& file, const std::vector<Probe>& probes) {
    if (probes.empty()) {
      return;
    }
    Haystack added(file.added);
    const Haystack removed(file.removed);
    if (added.is_large() && probes.size() > 1) {
      narrow(added, probes);
    }
    for (const Probe& probe : probes) {
      const bool denies = probe.rule["denies"].boolean();
      const Pattern pattern =
          probe.is_regex ? Pattern(host_.regex(probe.source)) : Pattern(probe.source);
      const Verdict verdict = judge(pattern, added, removed, next_deadline());
      if (verdict == Verdict::added) {
        (denies ? report_.denials : report_.warnings)
            .push_back({probe.rule, std::string(file.path), probe.source});
      } else if (verdict == Verdict::out_of_time && denies) {
        ++report_.unchecked;
      }
    }
  }

  const WriteReport& report() const { return report_; }

private:
  // Half of the time left, so that one slow pattern does not starve the others.
  int64_t next_deadline() const {
    const int64_t now = platform::monotonic_ns();
    return now + (deadline_ns_ - now) / 2;
  }

  void narrow(Haystack& added, const std::vector<Probe>& probes) const {
    std::vector<std::string> alternatives;
    for (const Probe& probe : probes) {
      alternatives.push_back(probe.is_regex ? "(?:" + probe.source + ")" : as_regex(probe.source));
    }
    try {
      added.narrow(Pattern(host_.regex(text::join(alternatives, "|"))), next_deadline());
    } catch (const Error&) {
      // Too large for one expression: each rule searches the whole text.
    }
  }

  const Host& host_;
  int64_t deadline_ns_ = platform::monotonic_ns() + time_limit_ns;
  WriteReport report_;
};

} // namespace

WriteReport check_write(const Host& host, const Json& rules, const std::vector<File>& files) {
  // Small files first, so that a huge one cannot use up their time.
  std::vector<File> ordered = files;
  std::ranges::stable_sort(ordered, {}, [](const File& file) { return file.added.size(); });
  WriteGuard guard(host);
  for (const File& file : ordered) {
    if (!file.added.empty() && !rules.empty()) {
      // Literals on their own and first: a regular expression can be a hundred times slower.
      guard.check(file, probes_for(host, rules, file, false));
      guard.check(file, probes_for(host, rules, file, true));
    }
  }
  return guard.report();
}

} // namespace wolf::cerebrum
