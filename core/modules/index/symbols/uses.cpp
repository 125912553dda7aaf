#include "modules/index/symbols/uses.hpp"

#include "modules/index/symbols/commands.hpp"
#include "modules/index/symbols/misses.hpp"
#include "modules/index/syntax/literals.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using Listed = FoundUses::Hit;

constexpr size_t most_printed = 40;

// One for each definition: its body, where it has prototypes or overload signatures too.
std::vector<Place> places_of(CodeGraph& graph, const references::Refs& targets) {
  std::vector<Place> places;
  for (const Ref each : targets) {
    const bool has_body = each->has(facts::signature) &&
                          std::ranges::any_of(graph.search().with_twins(each), [&](Ref twin) {
                            return !twin->has(facts::signature) || twin < each;
                          });
    if (!has_body) {
      places.push_back(place_of(each));
    }
  }
  return places;
}

Listed hit_of(const Step& step, Direction direction) {
  const Ref named = direction == Direction::callees ? step.target : step.holder;
  return {.path = std::string(step.unit->path),
          .line = step.line,
          .symbol = std::string(named.name()),
          .container = named ? named.container() : "",
          .sure = step.is_sure,
          .depth = step.depth,
          .definition = place_of(step.target)};
}

void add_lines(const Workspace& workspace, std::vector<Listed>& hits) {
  constexpr size_t longest = 200;
  std::map<std::string, std::vector<Listed*>> by_path;
  for (Listed& hit : hits) {
    by_path[hit.path].push_back(&hit);
  }
  for (const auto& [path, there] : by_path) {
    const std::string content = workspace.reader().filtered_text(path);
    const std::vector<std::string_view> lines = text::lines(content);
    for (Listed* hit : there) {
      const auto index = static_cast<size_t>(hit->line - 1);
      const std::string_view line = index < lines.size() ? text::trim(lines[index]) : "";
      hit->text = text::shortened(text::replace_all(line, syntax::soft_line_end, "; "), longest);
    }
  }
}

std::string heading(const FoundUses& found, int64_t sure, Direction direction) {
  const std::string_view noun = direction == Direction::uses ? "use" : "call";
  const int64_t possible = found.total - sure;
  const std::string counts =
      found.total == 0
          ? text::format("no {} found", noun)
          : text::counted(sure, text::format("sure {}", noun)) +
                (possible > 0 ? text::format(", {} possible", text::grouped(possible)) : "");
  if (found.targets.size() == 1) {
    const Place& only = found.targets.front();
    return text::format("{} ({}:{}): {}{}\n", full_name(only), only.path, only.line, counts,
                        direction == Direction::callees ? " in it" : "");
  }
  constexpr size_t most = 15;
  std::string lines =
      text::format("{} has {} definitions; give one's PATH:LINE to ask for it alone.\n",
                   found.query, found.targets.size());
  for (size_t index = 0; index < std::min(found.targets.size(), most); ++index) {
    const Place& each = found.targets[index];
    lines += text::format("  {}:{}  {}\n", each.path, each.line, full_name(each));
  }
  if (found.targets.size() > most) {
    lines += text::format("  and {} more\n", found.targets.size() - most);
  }
  return lines + text::format("Together: {}\n", counts);
}

std::string line_of_hit(const Listed& hit, bool names_definition, Direction direction) {
  const Place& meant = hit.definition;
  std::string line = text::format("{}:{}  {}", hit.path, hit.line, full_name(hit));
  if (direction == Direction::callees) {
    line += text::format(" ({}:{})", meant.path, meant.line);
  } else if (hit.depth > 1 || (names_definition && hit.sure)) {
    line += text::format("{}-> {}", hit.symbol.empty() ? "" : " ",
                         meant.container.empty() && hit.depth == 1 ? meant.path : full_name(meant));
  }
  return text::format("{}{}\n", text::trim_end(line), hit.text ? "  | " + *hit.text : "");
}

std::string text_of_uses(const FoundUses& found, int64_t sure, size_t limit, Direction direction) {
  std::string lines = heading(found, sure, direction);
  const size_t shown = std::min(found.hits.size(), limit);
  for (size_t index = 0; index < shown; ++index) {
    const Listed& hit = found.hits[index];
    if (!hit.sure && (index == 0 || found.hits[index - 1].sure)) {
      lines += "Possible (the name fits, but the receiver or the import is not certain):\n";
    }
    lines += line_of_hit(hit, found.targets.size() > 1, direction);
  }
  if (std::cmp_greater(found.total, shown)) {
    lines += text::format("{} more; raise --limit to see them.\n",
                          found.total - static_cast<int64_t>(shown));
  }
  if (found.other_uses > 0) {
    lines += text::format("It is also named without a call in {}; `openwolf refs` lists all.\n",
                          text::counted(found.other_uses, "place"));
  }
  return lines +
         (sure == 0 && direction != Direction::callees ? unsearched_line(found.not_searched) : "");
}

Result run(Host host, const Uses& request, Direction direction) {
  constexpr size_t longest = 1000;
  if (text::trim(request.target).empty() || request.target.size() > longest) {
    throw Error("give one name, Class.method or PATH:LINE, of at most 1,000 bytes");
  }
  if (request.depth < 1 || request.limit.value_or(1) < 1) {
    throw Error(request.depth < 1 ? "--depth must be at least 1" : "--limit must be at least 1");
  }
  const Workspace workspace(host);
  workspace.refresh();
  CodeGraph graph(workspace.index());
  auto [data, lines] = uses_of(workspace, graph, request, direction);
  if (const std::string notice = workspace.partial_notice(); !notice.empty()) {
    data.partial = true;
    lines += notice;
  }
  return {.data = to_wire(data), .text = lines, .failed = data.targets.empty()};
}

} // namespace

Answer uses_of(const Workspace& workspace, CodeGraph& graph, const Uses& request,
               Direction direction) {
  FoundUses found{.query = text::one_line(request.target)};
  found.not_searched =
      kinds_among(graph.files(), [&](size_t file) { return graph.has_facts(file); });
  const references::Refs targets = graph.targets(workspace, found.query);
  if (targets.empty()) {
    found.suggestions = similar_names(workspace.index(), found.query);
    return {found,
            text::format("No definition is named {}.\n{}{}", found.query,
                         suggestion_line(found.suggestions), unsearched_line(found.not_searched))};
  }
  found.targets = places_of(graph, targets);
  const Steps steps = follow(graph.search(), targets, direction, request.depth);
  found.total = std::ssize(steps.found);
  found.other_uses = steps.other_uses;
  for (int64_t index = 0; index < std::min(found.total, request.limit.value_or(found.total));
       ++index) {
    found.hits.push_back(hit_of(steps.found[static_cast<size_t>(index)], direction));
  }
  if (request.show) {
    add_lines(workspace, found.hits);
  }
  std::string lines = text_of_uses(found, std::ranges::count_if(steps.found, &Step::is_sure),
                                   request.limit ? found.hits.size() : most_printed, direction);
  if (direction != Direction::callees &&
      std::ranges::any_of(targets, references::is_called_unnamed)) {
    lines +=
        "It can also be called without its name or its type's, and such calls are not found.\n";
  }
  if (steps.is_cut_short) {
    found.partial = true;
    lines +=
        text::format("The search stopped after {} definitions; lower --depth.\n", most_followed);
  }
  return {std::move(found), lines};
}

Result callers(Host host, const Uses& request) { return run(host, request, Direction::callers); }
Result callees(Host host, const Uses& request) { return run(host, request, Direction::callees); }
Result refs(Host host, const Uses& request) { return run(host, request, Direction::uses); }

} // namespace wolf::symbols
