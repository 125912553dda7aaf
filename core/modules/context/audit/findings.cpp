#include "contracts/steps.hpp"
#include "modules/context/audit/audit.hpp"
#include "util/text/format.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wolf::audit {
namespace {

struct Title {
  const char* name;
  const char* label;
};

// In the order of their enums.
constexpr std::array<Title, source::count> source_titles = {{
    {"system", "System prompt and tools"},
    {"instructions", "Instruction files"},
    {"listings", "Lists of skills, agents and tools"},
    {"summaries", "Summaries after compaction"},
    {"prompts", "Prompts"},
    {"answers", "The model's earlier replies"},
    {"reads", "File reads"},
    {"searches", "Searches"},
    {"shell", "Shell commands"},
    {"edits", "Writes and edits"},
    {"mcp", "MCP calls"},
    {"subagents", "Subagents' tasks and reports"},
    {"tools", "Other tools"},
    {"notices", "Notices of the agent and of hooks"},
    {"unexplained", "Not shown in the transcripts"},
    {"output", "Output"},
}};
constexpr std::array<Title, static_cast<size_t>(Miss::count)> miss_titles = {{
    {"idle", "After a pause that outlasted the cache"},
    {"model", "After a change of model"},
    {"compaction", "After a compaction or a rewind"},
    {"start", "At the start of a conversation"},
    {"other", "No cause shown"},
}};

int64_t whole_tokens(double tokens) { return std::llround(std::min(tokens, 0x1p62)); }

double percent_of(double cost, const Totals& totals) {
  // Adding zero turns -0 into 0.
  return totals.whole.cost > 0 ? std::round(10'000 * cost / totals.whole.cost) / 100 + 0.0 : 0;
}

void add_share(std::vector<Share>& shares, std::string name, std::string label, const Spent& spent,
               const Totals& totals) {
  if (spent.requests > 0) {
    shares.push_back(
        {std::move(name), std::move(label), percent_of(spent.cost, totals), spent.requests});
  }
}

std::vector<Share> by_size(const Totals& totals) {
  std::vector<Share> shares;
  int64_t from = 0;
  for (size_t index = 0; index < size_classes.size(); ++index) {
    const int64_t to = size_classes.at(index);
    add_share(shares, text::format("{}-{}", from, to),
              from == 0 ? text::format("Up to {} tokens", text::grouped(to))
                        : text::format("{} to {}", text::grouped(from), text::grouped(to)),
              totals.by_size.at(index), totals);
    from = to;
  }
  add_share(shares, text::format("{}-", from), "Over " + text::grouped(from), totals.by_size.back(),
            totals);
  return shares;
}

// A plugin's skill is offered as PLUGIN:NAME, and may be used as NAME.
bool is_used(const Named& offer, const Totals& totals) {
  const auto& [agent, kind, name] = offer;
  return totals.used.contains(offer) ||
         totals.used.contains({agent, kind, name.substr(name.rfind(':') + 1)});
}

void add_offers(const Totals& totals, Audit::Reply& findings) {
  std::vector<std::pair<Named, Carried>> offers(totals.offered.begin(), totals.offered.end());
  std::ranges::stable_sort(offers, std::greater(),
                           [](const auto& each) { return each.second.cost; });
  for (const auto& [offer, carried] : offers) {
    const auto& [agent, kind, name] = offer;
    if (carried.requests > 0 && !is_used(offer, totals)) {
      (kind == steps::subject::instructions ? findings.instructions : findings.unused)
          .push_back({agent, kind, name, whole_tokens(carried.most_tokens), carried.requests,
                      percent_of(carried.cost, totals)});
    }
  }
}

std::vector<WhatIf> what_if(const Totals& totals) {
  const auto range_of = [&](const Range& saved) {
    return Range{percent_of(std::min(saved.low, saved.high), totals),
                 percent_of(std::max(saved.low, saved.high), totals)};
  };
  const WithLimit& hopeful = Account::hopeful_limit;
  const WithLimit& cautious = Account::cautious_limit;
  return {
      {.setting = "limit",
       .label = text::format("Compact at {} tokens", text::grouped(limit_tokens)),
       .saved_percent = range_of(totals.saved_by_limit),
       .assumptions = text::format(
           "Each compaction pays for a summary, keeps {} to {} tokens, and takes {:.0f} to "
           "{:.0f} more requests to recover.",
           text::grouped(whole_tokens(hopeful.kept)), text::grouped(whole_tokens(cautious.kept)),
           hopeful.recovery_requests, cautious.recovery_requests),
       .command = text::format("openwolf context --limit {}", limit_tokens)},
      {.setting = "trim",
       .label = "Trim old tool results",
       .saved_percent = range_of(totals.saved_by_trim),
       .assumptions = text::format(
           "Only in agents that can trim, when the cache has expired, and not in the last {} "
           "requests. The model fetches again each file that it edits, and up to {:.0f}% of "
           "the rest.",
           untrimmed_requests, 100 * Account::cautious_refetch),
       .command = "openwolf context --trim on"}};
}

} // namespace

Audit::Reply findings_of(const Totals& totals) {
  // A subagent's transcript may have been named without its parent's.
  Audit::Reply findings{.sessions = std::max<int64_t>(totals.sessions, totals.whole.requests > 0),
                        .requests = totals.whole.requests,
                        .subagent_requests = totals.subagent_requests,
                        .measured = totals.measured,
                        .bill = whole_tokens(totals.whole.cost),
                        .unlogged_output = whole_tokens(totals.unlogged_output),
                        .by_size = by_size(totals),
                        .what_if = what_if(totals),
                        .malformed_lines = totals.malformed_lines,
                        .problems = totals.problems};
  for (const auto& [agent, spent] : totals.by_agent) {
    add_share(findings.by_agent, agent, agent, spent, totals);
  }
  for (size_t index = 0; index < source_titles.size(); ++index) {
    if (const double percent = percent_of(totals.by_source.at(index), totals); percent > 0) {
      findings.by_source.push_back(
          {source_titles.at(index).name, source_titles.at(index).label, percent});
    }
  }
  for (size_t index = 0; index < miss_titles.size(); ++index) {
    add_share(findings.cache_misses, miss_titles.at(index).name, miss_titles.at(index).label,
              totals.misses.at(index), totals);
  }
  for (std::vector<Share>* shares :
       {&findings.by_agent, &findings.by_source, &findings.cache_misses}) {
    std::ranges::stable_sort(*shares, std::greater(), &Share::percent);
  }
  add_offers(totals, findings);
  return findings;
}

} // namespace wolf::audit
