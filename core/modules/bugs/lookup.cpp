#include "modules/bugs/lookup.hpp"

#include "formats/citation.hpp"
#include "formats/salvage.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::bugs {
namespace {

using knowledge::Bug;

std::string to_text(const Bug& bug, size_t longest) {
  std::string block = text::format("{}  {}\n", name_of(bug), text::shortened(bug.message, longest));
  const std::string place =
      text::join(bug.files, ", ") +
      (bug.line > 0 && bug.files.size() == 1 ? text::format(":{}", bug.line) : "");
  const std::string seen =
      text::format("{}{}{}", text::counted(bug.occurrences, "time"),
                   bug.time.empty() ? "" : ", last on ", text::prefix_within(bug.time, 10));
  const std::pair<std::string_view, std::string> fields[] = {{"File:", place},
                                                             {"Cause:", bug.cause},
                                                             {"Fix:", bug.fix},
                                                             {"Tags:", text::join(bug.tags, ", ")},
                                                             {"Seen:", seen}};
  for (const auto& [label, value] : fields) {
    // On one line, so that no tag or file name can pass for a line of ours.
    block += value.empty() ? ""
                           : text::format("  {:<7}{}\n", label,
                                          text::shortened(text::one_line(value), longest));
  }
  return block;
}

Result listing(const std::vector<Bug>& bugs, size_t longest) {
  Result result{to_wire(as_listed(bugs))};
  for (const Bug& bug : bugs) {
    result.text += (result.text.empty() ? "" : "\n") + to_text(bug, longest);
  }
  return result;
}

} // namespace

const std::string& name_of(const Bug& bug) { return bug.id.empty() ? bug.citation : bug.id; }

KnownBugs load_bugs(const Host& host) {
  KnownBugs known;
  for (const std::string_view file : {knowledge::buglog_archive_file, knowledge::buglog_file}) {
    const auto [json, damage] = knowledge::sound_buglog(
        platform::read_text(host.notes().locate(file)).value_or("[]"), file);
    std::vector<Bug> bugs =
        knowledge::read_buglog(json, [&](std::string_view text) { return host.redact(text); });
    knowledge::drop_those_in(bugs, known.bugs);
    std::ranges::move(bugs, std::back_inserter(known.bugs));
    if (!damage.empty()) {
      known.damage.push_back(damage);
    }
  }
  std::ranges::stable_sort(known.bugs, {}, [](const Bug& bug) {
    return std::pair<bool, std::string_view>(!bug.guessed, bug.time);
  });
  std::ranges::reverse(known.bugs);
  return known;
}

Result search(std::vector<Bug> bugs, const Json& arguments) {
  const std::string term = knowledge::folded(arguments["term"].view());
  const int64_t limit = arguments.has("limit") ? arguments["limit"].integer() : 20;
  if (term.empty() || limit < 1) {
    throw Error(term.empty() ? "say what to search for" : "--limit must be 1 or more");
  }
  std::erase_if(bugs, [&](const Bug& bug) {
    const auto holds = [&](std::string_view field) {
      return text::contains(knowledge::folded(field), term);
    };
    return !holds(bug.message) && !holds(bug.cause) && !holds(bug.fix) &&
           std::ranges::none_of(bug.tags, holds) && std::ranges::none_of(bug.files, holds);
  });
  const int64_t total = std::ssize(bugs);
  bugs.resize(static_cast<size_t>(std::min(total, limit)));
  Result found = listing(bugs, 300);
  if (total == 0 || total > limit) {
    found.text += total == 0 ? "No bug matches." : text::format("\n{} more match.", total - limit);
  }
  return {Json::object({{"query", arguments["term"]}, {"total", total}, {"bugs", found.data}}),
          found.text};
}

std::vector<ListedBug> as_listed(const std::vector<Bug>& bugs) {
  std::vector<ListedBug> all;
  all.reserve(bugs.size());
  for (const Bug& bug : bugs) {
    all.push_back({.id = bug.id,
                   .citation = bug.citation,
                   .timestamp = bug.first_time,
                   .error_message = bug.message,
                   .file = bug.files.empty() ? "" : bug.files.front(),
                   .files = bug.files,
                   .line = bug.line > 0 ? std::optional<int64_t>(bug.line) : std::nullopt,
                   .root_cause = bug.cause,
                   .fix = bug.fix,
                   .tags = bug.tags,
                   .occurrences = bug.occurrences,
                   .last_seen = bug.time});
  }
  return all;
}

Result show(std::vector<Bug> bugs, const Json& arguments) {
  const std::string id = text::lower(text::trim(arguments["id"].view()));
  const bool exact =
      std::ranges::any_of(bugs, [&](const Bug& bug) { return text::lower(bug.id) == id; });
  std::erase_if(bugs, [&](const Bug& bug) {
    const std::string own = text::lower(bug.id);
    return id.empty() ||
           (exact ? own != id : !own.starts_with(id + "-") && !knowledge::cites(id, bug.citation));
  });
  if (bugs.empty()) {
    throw Error(text::format("there is no bug '{}'; `openwolf bug search TEXT` finds ids",
                             text::shortened(id, 40)));
  }
  // Older logs repeat ids.
  const Result all = listing(bugs, std::string::npos);
  Json first = all.data.at(0);
  for (size_t index = 1; index < all.data.size(); ++index) {
    first.set("same_id", Json(first["same_id"]).push(all.data.at(index)));
  }
  return {first, all.text};
}

} // namespace wolf::bugs
