#include "modules/rules/cerebrum/services.hpp"

#include "modules/rules/cerebrum/instruction_files.hpp"
#include "modules/rules/cerebrum/past_commits.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace wolf::cerebrum {
namespace {

constexpr int commits_tried = 200;

struct Suggestion : FoundRule {
  std::string id{};
  std::optional<std::string> replaces{}; // The entry of cerebrum.md that says this and no more.
};

struct ShownSuggestion {
  std::string id{};
  std::string text{};
  std::string file{};
  size_t line = 0;
  std::vector<Rules::Check> checks{};
  OrNull<size_t> stopped{}; // Null where commits cannot tell.
  std::vector<std::string> stopped_commits{};
  WOLF_FIELDS(id, text, file, line, checks, stopped, stopped_commits)
};

// What is enforced already is not suggested, and neither is anything twice.
std::vector<Suggestion> suggestions_of(const Host& host) {
  std::vector<Suggestion> all;
  std::vector<std::vector<knowledge::Check>> known;
  for (const knowledge::Entry& entry : load_cerebrum(host).entries) {
    if (is_enforced(entry)) {
      known.push_back(entry.checks);
      continue;
    }
    const std::vector<knowledge::StatedRule> stated = knowledge::stated_rules(entry.text);
    for (const auto& [sentence, checks] : stated) {
      all.push_back({{{sentence, sparing_documents(checks)},
                      ".wolf/" + std::string(knowledge::cerebrum_file),
                      entry.line + 1}});
      all.back().replaces =
          stated.size() == 1 && sentence == entry.text ? std::optional(entry.id) : std::nullopt;
    }
  }
  for (const FoundRule& rule : rules_in_instruction_files(host)) {
    all.push_back({rule});
  }
  std::vector<Suggestion> fresh;
  for (Suggestion& each : all) {
    const auto covers = [&](const std::vector<knowledge::Check>& other) {
      const bool is_unlimited = !has_kind(other, knowledge::CheckKind::glob);
      return std::ranges::all_of(each.checks, [&](const knowledge::Check& check) {
        return std::ranges::count(other, check) > 0 ||
               (is_unlimited && check.kind == knowledge::CheckKind::glob);
      });
    };
    if (std::ranges::none_of(known, covers)) {
      known.push_back(each.checks);
      each.id = "g-" + text::content_hash(written(each.checks)).substr(0, 6);
      fresh.push_back(std::move(each));
    }
  }
  return fresh;
}

std::vector<Suggestion> chosen_among(std::vector<Suggestion> all,
                                     const std::vector<std::string>& typed) {
  const std::string list = text::lower(text::join(typed, ","));
  const std::vector<std::string_view> ids = text::split(list, ',');
  for (const std::string_view id : ids) {
    if (id != "all" && std::ranges::count(all, id, &Suggestion::id) == 0) {
      throw Error(
          text::format("there is no suggestion '{}'; `openwolf rules suggest` lists the ids", id));
    }
  }
  std::erase_if(all, [&](const Suggestion& each) {
    return std::ranges::count(ids, each.id) + std::ranges::count(ids, "all") == 0;
  });
  return all;
}

Result accept_suggestions(const Host& host, const std::vector<Suggestion>& chosen, bool dry_run) {
  Json accepted = Json::array();
  std::string out;
  for (const Suggestion& each : chosen) {
    Remember::Request request{
        .text = each.sentence, .replace = each.replaces, .dry_run = dry_run, .from_root = true};
    knowledge::add_checks(request, each.checks);
    const Result result = remember(host, request);
    accepted.push(
        Json::object({{"id", each.id}, {"entry", from_wire<Remember::Reply>(result.data).id}}));
    out += each.id + ": " + result.text;
  }
  return {Json::object({{"accepted", accepted}, {"dry_run", dry_run}}),
          out.empty() ? "There is nothing to accept." : out};
}

std::string trial_of(const ShownSuggestion& shown, int64_t commits) {
  if (!shown.stopped) {
    return commits == 0
               ? "There are no commits to try it on."
               : "Commits cannot tell what it would have stopped: they do not record commands.";
  }
  const std::span<const std::string> ids = shown.stopped_commits;
  return text::format("Would have stopped {} of the last {}{}{}.",
                      ids.empty() ? "none" : std::to_string(ids.size()),
                      text::counted(commits, "commit"),
                      ids.empty()      ? ""
                      : ids.size() > 3 ? ", such as "
                                       : ": ",
                      text::join(ids.first(std::min<size_t>(ids.size(), 3)), ", "));
}

} // namespace

Result suggest_rules(const Host& host, const Json& arguments) {
  const std::vector<Suggestion> suggestions = suggestions_of(host);
  if (!arguments["accept"].empty()) {
    return accept_suggestions(host, chosen_among(suggestions, arguments["accept"].strings()),
                              arguments["dry_run"].boolean());
  }
  const std::vector<Commit> commits = suggestions.empty()
                                          ? std::vector<Commit>()
                                          : last_commits(host.project_root(), commits_tried);
  Json listed = Json::array();
  std::string out;
  for (const Suggestion& each : suggestions) {
    ShownSuggestion shown{each.id, each.sentence, each.file, each.line};
    out += text::format("{}  {}:{}  {}\n", each.id, each.file, each.line,
                        text::shortened(each.sentence, 200));
    for (const knowledge::Check& check : each.checks) {
      shown.checks.push_back({.kind = std::string(key_of(check.kind)), .pattern = check.pattern});
      out += text::format("          {}\n", knowledge::written(check));
    }
    if (!commits.empty() && shows_in_commits(each.checks)) {
      shown.stopped_commits = stopped_among(host, commits, each.checks);
      shown.stopped = shown.stopped_commits.size();
    }
    out += text::format("          {}\n", trial_of(shown, std::ssize(commits)));
    listed.push(to_wire(shown));
  }
  out += suggestions.empty() ? "The instruction files and cerebrum.md state no further rule that a "
                               "check could enforce."
                             : "Nothing is enforced yet. Accept with `openwolf rules suggest "
                               "--accept ID,ID` or `--accept all`.";
  return {Json::object({{"suggestions", listed}, {"commits", commits.size()}}), out};
}

} // namespace wolf::cerebrum
