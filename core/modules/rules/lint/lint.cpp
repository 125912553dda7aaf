#include "modules/rules/lint/lint.hpp"

#include "contracts/agent.hpp"
#include "contracts/doubts.hpp"
#include "formats/cerebrum.hpp"
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace wolf::lint {
namespace {

using platform::join_path;

constexpr int64_t shown_per_rule = 4;

std::vector<knowledge::Bug> bugs_in(const Host& host, std::string_view file, Findings& findings) {
  const auto [log, damage] =
      knowledge::sound_buglog(platform::read_text(host.notes().locate(file)).value_or("[]"), file);
  if (!damage.empty()) {
    findings.add_alone({"buglog/unreadable", std::string(file), 0, damage, true});
  }
  return knowledge::read_buglog(log, [&](std::string_view text) { return host.redact(text); });
}

void add_archives(const Host& host, const std::string& folder, std::vector<Note>& archives) {
  for (const auto& [name, type] : platform::list_folder(host.notes().locate(folder))) {
    const std::string path = join_path(folder, name);
    if (type == platform::FileType::folder) {
      add_archives(host, path, archives);
    } else if (type == platform::FileType::regular && name.ends_with(".md")) {
      archives.push_back({path, host.notes().read(path).value_or("")});
    }
  }
}

// Returns the folder of the topic files.
std::string add_topics(const Host& host, Library& library) {
  for (const auto& [plugin, memory] :
       call_all<agent::NativeMemory>(host, {.root = host.project_root()})) {
    std::string folder = memory.folder.value_or("");
    if (folder.empty()) {
      continue;
    }
    library.topic_index = std::string(topic_prefix) + memory.index.value_or("");
    for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
      const std::string path = join_path(folder, entry.name);
      if (entry.name.ends_with(".md") && !text::contains(entry.name, ".bak") &&
          platform::is_file(path)) {
        library.notes.push_back(
            {std::string(topic_prefix) + entry.name,
             host.redact(text::normalised(platform::read_text(path).value_or("")))});
      }
    }
    return folder;
  }
  return "";
}

void check_all_links(const Host& host, Library library, Findings& findings) {
  std::ranges::move(bugs_in(host, knowledge::buglog_archive_file, findings),
                    std::back_inserter(library.bugs));
  add_archives(host, "archive", library.archives);
  for (const std::string_view name :
       {knowledge::cerebrum_archive_file, knowledge::identity_file, knowledge::anatomy_file}) {
    if (std::optional<std::string> text = host.notes().read(name)) {
      library.archives.push_back({std::string(name), std::move(*text)});
    }
  }
  const std::string topics = add_topics(host, library);
  library.has_file = [&](const Note& from, std::string_view path) {
    const std::string beside = from.name.starts_with(topic_prefix) ? topics : host.notes().locate();
    return platform::is_file(join_path(beside, path)) ||
           platform::is_file(join_path(host.project_root(), path));
  };
  check_links(library, findings);
}

void check_doubts(const Host& host, std::string_view cerebrum, Findings& findings) {
  const std::vector<knowledge::Entry> entries = knowledge::read_cerebrum(cerebrum).entries;
  for (const auto& [plugin, reply] :
       call_all<open::Doubts>(host, {.time_limit_ms = 60'000, .afresh = true})) {
    for (const knowledge::Entry& entry : entries) {
      if (const auto doubt = reply.entries.find(entry.id); doubt != reply.entries.end()) {
        findings.add_alone({"cerebrum/stale", std::string(knowledge::cerebrum_file), entry.line + 1,
                            text::format("{0} is doubtful: {1}. Reword it with `openwolf remember "
                                         "--replace {0}`, or forget it",
                                         entry.id, doubt->second)});
      }
    }
  }
}

std::string findings_text(const std::vector<Finding>& findings) {
  std::map<std::string_view, std::vector<const Finding*>> by_rule;
  for (const Finding& finding : findings) {
    by_rule[finding.rule].push_back(&finding);
  }
  std::string out;
  for (const auto& [rule, all] : by_rule) {
    out += text::format("{} ({})\n", rule,
                        text::counted(std::ssize(all), all[0]->is_error ? "error" : "warning"));
    for (const Finding* finding : all | std::views::take(shown_per_rule)) {
      const std::string line = finding->line > 0 ? text::format(":{}", finding->line) : "";
      out += text::format("  {}{}  {}\n", finding->file, line, finding->message);
    }
    if (std::ssize(all) > shown_per_rule) {
      out += text::format("  and {} more; --json lists all\n", std::ssize(all) - shown_per_rule);
    }
  }
  return findings.empty() ? "No findings.\n" : out + "\n";
}

Result result_of(const Findings& findings, const Json& maturity, const Json& arguments) {
  const bool partial = arguments["skip_links"].boolean();
  Json list = Json::array();
  bool failed = false;
  for (const auto& [rule, file, line, message, is_error] : findings.list) {
    list.push(Json::object({{"rule", rule},
                            {"severity", is_error ? "error" : "warn"},
                            {"file", file},
                            {"line", line},
                            {"message", message}}));
    failed = failed || is_error || arguments["strict"].boolean();
  }
  Json scores = Json::array();
  int64_t checked = 0;
  int64_t conforming = 0;
  for (const Score& score : findings.scores) {
    scores.push(Json::object({{"rule", score.rule},
                              {"checked", score.checked},
                              {"conforming", score.checked - score.faulty}}));
    checked += score.checked;
    conforming += score.checked - score.faulty;
  }
  const Json compliance =
      checked > 0 ? Json(static_cast<double>(conforming) / static_cast<double>(checked)) : Json();
  std::string out = findings_text(findings.list);
  if (checked > 0) {
    // One fault among thousands must not be rounded away.
    const double percent = std::min(compliance.number() * 100, conforming < checked ? 99.9 : 100);
    out += text::format("Compliance: {:.1f}% ({} of {}){}\n", percent, text::grouped(conforming),
                        text::counted(checked, "item"),
                        partial ? "; partial, since links were skipped" : "");
  }
  if (!maturity.is_null()) {
    out += text::format(
        "Maturity: {} settled (unchanged for {} days), {} fresh{}\n", maturity["stable"].integer(),
        maturity["stableDays"].integer(), maturity["fresh"].integer(),
        maturity["firstRun"].boolean() ? "; a baseline, from the entries' own dates" : "");
  }
  return {Json::object({{"findings", list},
                        {"scores", scores},
                        {"skippedChecks", partial ? Json::array({"link"}) : Json::array()},
                        {"compliance", compliance},
                        {"maturity", maturity}}),
          out, failed};
}

} // namespace

Result lint(const Host& host, const Json& arguments) {
  Findings findings;
  Library library;
  Json maturity;
  for (const std::string_view name :
       {knowledge::cerebrum_file, knowledge::memory_file, knowledge::status_file}) {
    std::optional<std::string> text = host.notes().read(name);
    if (text && name == knowledge::cerebrum_file) {
      check_cerebrum(*text, findings);
      check_doubts(host, *text, findings);
      maturity = maturity_of(host, *text, findings);
    } else if (text && name == knowledge::memory_file) {
      check_memory(*text, findings);
    }
    if (text) {
      library.notes.push_back({std::string(name), std::move(*text)});
    }
  }
  library.bugs = bugs_in(host, knowledge::buglog_file, findings);
  check_bugs(library.bugs, findings);
  if (!arguments["skip_links"].boolean()) {
    check_all_links(host, std::move(library), findings);
  }
  return result_of(findings, maturity, arguments);
}

} // namespace wolf::lint
