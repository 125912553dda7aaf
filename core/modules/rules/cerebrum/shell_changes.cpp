// Judges files after a command has changed them. What a file held before is known from a tally of
// its matches, or else from git, so no text has to be kept.
#include "modules/rules/cerebrum/services.hpp"

#include "modules/rules/cerebrum/covered_paths.hpp"
#include "modules/rules/cerebrum/owed_runs.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/rulebook.hpp"
#include "modules/rules/cerebrum/search.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/git/blobs.hpp"
#include "util/markdown/markdown.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>

namespace wolf::cerebrum {
namespace {

using Changed = JudgeChanges::File;
using Matches = std::vector<size_t>; // One for each pattern.

// Well within the host's deadline of two seconds. Files that are only counted can wait.
constexpr int64_t judging_limit_ns = 900'000'000;
constexpr int64_t counting_limit_ns = 150'000'000;
constexpr uint64_t largest_judged = 4U << 20U;
constexpr size_t most_named_files = 3;
constexpr size_t most_named_rules = 3;

class Counter {
public:
  struct Sought {
    Json rule;
    std::string source;
    std::string start; // Every match holds it.
    std::optional<Pattern> pattern;
  };

  Counter(const Host& host, const Json& rules) : host_(host) {
    std::string all;
    for (const Json& rule : rules.items()) {
      if (!rule["denies"].boolean()) {
        continue;
      }
      for (const std::string& source : rule["literals"].strings()) {
        sought.push_back({rule, source, "", Pattern(source)});
      }
      for (const std::string& source : rule["regexes"].strings()) {
        sought.push_back({rule, source, required_start(source), std::nullopt});
      }
      all += rule["literals"].dump() + rule["regexes"].dump();
    }
    name_ = text::content_hash(all).substr(0, 6);
  }

  // None if time runs out.
  std::optional<Matches> in_text(std::string_view content, int64_t deadline_ns) {
    const bool is_binary = content.find('\0') != content.npos;
    const Haystack haystack(is_binary ? "" : content);
    Matches counts;
    for (Sought& each : sought) {
      const bool may_match = text::contains(content, each.start);
      if (may_match && !each.pattern) {
        each.pattern.emplace(host_.regex(each.source));
      }
      const std::optional<size_t> count =
          may_match && each.pattern ? haystack.count(*each.pattern, SIZE_MAX, deadline_ns) : 0;
      if (!count) {
        return std::nullopt;
      }
      counts.push_back(*count);
    }
    return counts;
  }

  std::optional<Matches> in_file(const std::string& path, int64_t deadline_ns) {
    const auto info = sought.empty() ? std::nullopt : platform::link_info(path);
    if (!info || info->type != platform::FileType::regular || info->size > largest_judged) {
      return Matches(sought.size());
    }
    try {
      return platform::monotonic_ns() < deadline_ns
                 ? in_text(platform::read_text(path).value_or(""), deadline_ns)
                 : std::nullopt;
    } catch (const Error&) {
      return Matches(sought.size());
    }
  }

  // The name of this set of patterns, then the counts up to the last that is not 0.
  std::string tally_of(Matches counts) const {
    while (!counts.empty() && counts.back() == 0) {
      counts.pop_back();
    }
    std::string tally = name_;
    for (const size_t count : counts) {
      tally += text::format(" {}", count);
    }
    return tally;
  }

  // None if it counts other patterns.
  std::optional<Matches> in_tally(std::string_view tally) const {
    if (!tally.starts_with(name_)) {
      return std::nullopt;
    }
    const std::vector<std::string_view> parts = text::split(tally, ' ');
    Matches counts(sought.size());
    for (size_t at = 1; at < parts.size() && at <= counts.size(); ++at) {
      std::from_chars(parts[at].data(), parts[at].data() + parts[at].size(), counts[at - 1]);
    }
    return counts;
  }

  std::vector<Sought> sought;

private:
  const Host& host_;
  std::string name_;
};

struct Offence {
  Json rule;
  std::string pattern{}; // Empty for a protected path.
  std::vector<std::string> paths{};
};

struct Suspect {
  const Changed* file;
  Matches now;
  std::optional<Matches> before;
};

// Git is asked only for a file that holds forbidden text, and then once for all of them.
void count_earlier_versions(const Host& host, Counter& counter, std::vector<Suspect>& suspects,
                            int64_t deadline_ns) {
  std::vector<std::string> ids;
  for (const Suspect& suspect : suspects) {
    if (!suspect.before && !suspect.file->blob.empty()) {
      ids.push_back(suspect.file->blob);
    }
  }
  const std::map<std::string, std::string> blobs = git::read_blobs(host.project_root(), ids);
  for (Suspect& suspect : suspects) {
    if (const auto blob = blobs.find(suspect.file->blob); !suspect.before && blob != blobs.end()) {
      suspect.before = counter.in_text(platform::decoded(blob->second).value_or(""), deadline_ns);
    }
  }
}

std::vector<Offence> gains_of(const Host& host, const Counter& counter,
                              const std::vector<Suspect>& suspects) {
  std::vector<Offence> offences;
  for (size_t at = 0; at < counter.sought.size(); ++at) {
    Offence offence{counter.sought[at].rule, counter.sought[at].source};
    for (const auto& [file, now, before] : suspects) {
      if (before && now[at] > (*before)[at] && holds_for_file(host, offence.rule, file->path)) {
        offence.paths.push_back(file->path);
      }
    }
    offences.push_back(std::move(offence));
  }
  return offences;
}

// It holds forbidden text, and nothing tells whether it did before.
bool is_undecided(const Host& host, const Counter& counter, const Suspect& suspect) {
  for (size_t at = 0; !suspect.before && at < counter.sought.size(); ++at) {
    if (suspect.now[at] > 0 && holds_for_file(host, counter.sought[at].rule, suspect.file->path)) {
      return true;
    }
  }
  return false;
}

Offence protected_among(const Host& host, const Json& rule, const std::vector<Changed>& changes) {
  Offence offence{rule};
  for (const Changed& file : changes) {
    if (covers_path(host, rule, file.path)) {
      offence.paths.push_back(file.path);
    } else if (covers_path(host, rule, file.previous_path)) {
      offence.paths.push_back(file.previous_path);
    }
  }
  return offence;
}

std::string line_for(const Offence& offence) {
  const auto& [rule, pattern, paths] = offence;
  std::string files = text::join(paths | std::views::take(most_named_files), ", ");
  if (paths.size() > most_named_files) {
    files += text::format(" and {} more ({} files)", paths.size() - most_named_files, paths.size());
  }
  if (is_private(rule)) {
    return private_denial("What a command of yours changed in " + files, rule);
  }
  const std::string deed =
      pattern.empty() ? "changed" : "added " + knowledge::as_code_span(pattern) + " to";
  return text::format("A command of yours {} {}, against project rule {} (.wolf/cerebrum.md): {}",
                      deed, files, rule["id"].view(), rule["text"].view());
}

std::string report_of(const Host& host, std::vector<Offence> offences, int64_t unchecked) {
  std::erase_if(offences, [](const Offence& offence) { return offence.paths.empty(); });
  std::vector<std::string> lines;
  Refused refused{.denied = false};
  for (const Offence& offence : offences | std::views::take(most_named_rules)) {
    lines.push_back(line_for(offence));
    if (!is_private(offence.rule)) {
      refused.ids.push_back(offence.rule["id"].string());
    }
  }
  if (offences.size() > most_named_rules) {
    lines.push_back(text::format("And {} more.", offences.size() - most_named_rules));
  }
  if (!offences.empty()) {
    append(host.session(), "", refused);
    // Protected paths come last.
    lines.emplace_back(
        offences.front().pattern.empty()
            ? "Undo that, unless this command is how those files are meant to be made."
            : "Mend that; `openwolf check` lists the lines.");
  }
  if (unchecked > 0) {
    lines.push_back(text::format("{} that a command changed could not be checked against the "
                                 "rules; `openwolf check` does it.",
                                 text::counted(unchecked, "file")));
  }
  return text::join(lines, "\n");
}

} // namespace

JudgeChanges::Reply judge_changes(const Host& host, const JudgeChanges::Request& request) {
  const int64_t start_ns = platform::monotonic_ns();
  const std::string root = host.project_root();
  Rulebook rulebook(host);
  Counter counter(host, enforces(host) ? rulebook.write_rules() : Json::array());
  JudgeChanges::Reply reply;
  std::vector<Changed> changes;
  std::vector<Suspect> suspects;
  int64_t unchecked = 0;
  for (const Changed& file : request.files) {
    const bool is_changed = !file.change.empty();
    const std::optional<Matches> now =
        counter.in_file(platform::join_path(root, file.path),
                        start_ns + (is_changed ? judging_limit_ns : counting_limit_ns));
    reply.tallies.push_back(now ? counter.tally_of(*now) : "");
    if (!is_changed) {
      continue;
    }
    changes.push_back(file);
    unchecked += now ? 0 : 1;
    if (const Matches none(counter.sought.size()); now && *now != none) {
      suspects.push_back(
          {&file, *now,
           file.change == name_of(Change::create) ? none : counter.in_tally(file.tally)});
    }
  }
  if (!changes.empty() && enforces(host)) {
    count_earlier_versions(host, counter, suspects,
                           platform::monotonic_ns() + judging_limit_ns / 2);
    unchecked += std::ranges::count_if(
        suspects, [&](const Suspect& each) { return is_undecided(host, counter, each); });
    std::vector<Offence> offences = gains_of(host, counter, suspects);
    const Json rules = rulebook.call_rules();
    for (const Json& rule : rules.items()) {
      if (rule["protects"].boolean()) {
        offences.push_back(protected_among(host, rule, changes));
      }
    }
    const Event event{.session = request.session};
    OwedRuns(host, rules, event).record_found(changes);
    reply.report = report_of(host, std::move(offences), unchecked);
  }
  rulebook.save();
  return reply;
}

} // namespace wolf::cerebrum
