#include "contracts/steps.hpp"
#include "modules/context/audit/audit.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace wolf::audit {
namespace {

constexpr double longest_bar = 20;
constexpr size_t most_rows = 8;
constexpr size_t page_width = 80;

std::string shown_percent(double percent) {
  return percent != 0 && std::abs(percent) < 0.05 ? (percent > 0 ? "<0.1%" : "0.0%")
                                                  : text::format("{:.1f}%", percent);
}

std::string paragraph(std::string_view words, std::string_view indent = "  ") {
  std::string lines;
  std::string line;
  for (const std::string_view word : text::split(words, ' ')) {
    if (!line.empty() && indent.size() + line.size() + word.size() >= page_width) {
      lines += text::format("{}{}\n", indent, std::exchange(line, {}));
    }
    line.append(line.empty() ? "" : " ").append(word);
  }
  return lines + text::format("{}{}\n", indent, line);
}

std::string shares_part(std::string_view title, const std::vector<Share>& shares, bool with_chart) {
  if (shares.empty()) {
    return "";
  }
  const double largest = std::max(std::ranges::max(shares, {}, &Share::percent).percent, 1.0);
  std::string lines = text::format("\n{}\n", title);
  for (const Share& share : shares) {
    const std::string bar(
        with_chart ? static_cast<size_t>(std::ceil(longest_bar * share.percent / largest)) : 0,
        '#');
    const std::string label =
        share.label + (share.requests ? text::format(" ({})", text::grouped(*share.requests)) : "");
    lines += text::format("  {:<47}{:>7}{}{}\n", label, shown_percent(share.percent),
                          bar.empty() ? "" : "  ", text::replace_all(bar, "#", "\u2587"));
  }
  return lines;
}

std::string sent_part(std::string_view title, const std::vector<Sent>& all) {
  if (all.empty()) {
    return "";
  }
  std::string lines = text::format("\n{}\n", title);
  for (const Sent& sent : std::span(all).first(std::min(all.size(), most_rows))) {
    const std::string_view kind = sent.kind == steps::subject::server  ? "MCP server "
                                  : sent.kind == steps::subject::skill ? "Skill "
                                                                       : "";
    lines += text::format("  {:>6}  {}{} ({}; {} in {})\n", shown_percent(sent.percent), kind,
                          sent.name, sent.agent, text::counted(sent.tokens, "token"),
                          text::counted(sent.requests, "request"));
  }
  return all.size() > most_rows
             ? lines + text::format("  And {} more, which --json lists.\n", all.size() - most_rows)
             : lines;
}

std::string opening(const Audit::Reply& findings) {
  const auto shown = [](const OrNull<int64_t>& figure) {
    return figure ? text::grouped(*figure) : "-";
  };
  std::string lines = text::format(
      "{}{}, {}{}\n\nMeasured tokens\n", text::counted(findings.sessions, "conversation"),
      findings.since ? " since " + *findings.since : "",
      text::counted(findings.requests, "request"),
      findings.subagent_requests > 0
          ? text::format(" ({} by subagents)", text::grouped(findings.subagent_requests))
          : "");
  const Measured& measured = findings.measured;
  for (const auto& [label, figure] : {std::pair("Input", measured.input),
                                      {"Cache read", measured.cache_read},
                                      {"Cache write", measured.cache_write},
                                      {"Output", measured.output}}) {
    lines += text::format("  {:<12}{:>16}\n", label, shown(figure));
  }
  return lines +
         paragraph(text::format(
             "Percentages are of the bill, which equals {} input tokens: a cache read counts {}, a "
             "cache write {} or {}, and output {}.{}",
             text::grouped(findings.bill), bill::cache_read, bill::cache_write,
             bill::cache_write_1h, bill::output,
             findings.unlogged_output > 0
                 ? text::format(" It includes about {} tokens of output that were not logged.",
                                text::grouped(findings.unlogged_output))
                 : ""));
}

std::string what_if_part(const std::vector<WhatIf>& settings) {
  std::string lines = "\nWhat a smaller context would have saved\n";
  for (const WhatIf& each : settings) {
    const auto [low, high] = each.saved_percent;
    const std::string saving =
        low == 0 && high == 0 ? "nothing"
                              : text::format("{} to {}{}", shown_percent(low), shown_percent(high),
                                             low < 0 ? " (below zero is a cost)" : "");
    lines += text::format("  {}: {}\n{}", each.label, saving, paragraph(each.assumptions, "    "));
    lines += high > 0 ? text::format("    To turn it on: {}\n", each.command) : "";
  }
  return lines + paragraph("Both are simulated on the recorded steps, and say nothing about the "
                           "quality of the model's work.");
}

std::string gaps_part(const Audit::Reply& findings) {
  std::string lines =
      findings.malformed_lines > 0
          ? text::format("Skipped {}.\n", text::counted(findings.malformed_lines, "malformed line"))
          : "";
  for (const std::string& problem : findings.problems) {
    lines += text::format("Not read: {}\n", problem);
  }
  return lines.empty() ? "" : "\n" + lines;
}

} // namespace

std::string text_of(const Audit::Reply& findings, bool with_chart) {
  if (findings.requests == 0) {
    return text::format("Found no conversation{}. `openwolf audit` reads those of this folder, "
                        "`--all` those of every project, and PATH those under it.\n{}",
                        findings.since ? " since " + *findings.since : "", gaps_part(findings));
  }
  return opening(findings) +
         (findings.by_agent.size() > 1
              ? shares_part("By agent (requests)", findings.by_agent, with_chart)
              : "") +
         shares_part("By source, with every request that sent it again", findings.by_source,
                     with_chart) +
         shares_part("By size of context (requests)", findings.by_size, with_chart) +
         shares_part("Cache misses by cause (requests)", findings.cache_misses, with_chart) +
         sent_part("Instruction files sent (no transcript shows whether they helped)",
                   findings.instructions) +
         sent_part("Sent, but never used in these conversations", findings.unused) +
         what_if_part(findings.what_if) + gaps_part(findings);
}

} // namespace wolf::audit
