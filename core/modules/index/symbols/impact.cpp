#include "modules/index/symbols/commands.hpp"

#include "modules/index/symbols/changes.hpp"
#include "modules/index/symbols/graph.hpp"
#include "modules/index/symbols/reach.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

using Item = Impact::Item;

bool is_test(const Item& item) {
  const std::string_view name = platform::file_name_of(item.path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const auto is_test_folder = [](std::string_view part) {
    return text::is_listed(text::lower(part), "test tests __tests__ spec specs e2e") ||
           part.ends_with(".Tests");
  };
  const auto ends_stem = [&](std::string_view end) { return stem.ends_with(end); };
  return stem.starts_with("test_") || stem == "tests" || stem == "conftest" ||
         text::any_of_list("_test _tests _spec .test .spec .test-d Test Tests", ' ', ends_stem) ||
         std::ranges::any_of(text::split(platform::parent_of(item.path), '/'), is_test_folder) ||
         (item.path.ends_with(".rs") && text::is_listed(item.container, "tests test"));
}

Item item_of(const Place& place) {
  return {
      .path = place.path, .line = place.line, .symbol = place.symbol, .container = place.container};
}

bool is_component(std::string_view path) {
  return text::is_listed(platform::extension_of(path), "vue svelte astro");
}

// A component is its whole file, and is used by whatever imports that.
std::vector<Item> users_of_components(const Index& index, const Paths& changed, int64_t depth) {
  std::set<std::string> seen;
  std::ranges::copy_if(changed, std::inserter(seen, seen.end()), is_component);
  const Graph graph = seen.empty() ? Graph() : import_graph(index);
  std::vector<Item> users;
  std::set<std::string> last = seen;
  for (int64_t step = 1; step <= depth && !last.empty(); ++step) {
    const std::set<std::string> used = std::exchange(last, {});
    for (size_t file = 0; file < graph.files.size(); ++file) {
      const std::string& path = graph.files[file].path;
      if (std::ranges::any_of(
              graph.imports[file],
              [&](size_t other) { return used.contains(graph.files[other].path); }) &&
          seen.insert(path).second) {
        users.push_back({.path = path, .line = 1, .sure = true, .depth = step});
        last.insert(is_component(path) ? path : "");
      }
    }
  }
  return users;
}

Impact::Reply reach_of(const Index& index, CodeGraph& graph, const Changes& changes,
                       int64_t depth) {
  Impact::Reply reply;
  for (const Place& place : changes.removed) {
    reply.changed.push_back(item_of(place));
    reply.changed.back().removed = true;
  }
  std::set<std::pair<std::string, std::string>> listed;
  references::Refs targets;
  for (const Ref each : changes.changed) {
    reply.changed.push_back(item_of(place_of(each)));
    listed.emplace(reply.changed.back().path, full_name(reply.changed.back()));
    std::ranges::copy(graph.search().with_twins(each), std::back_inserter(targets));
    if (references::is_called_unnamed(each) && each.parent()->kind == facts::Kind::shape) {
      targets.push_back(each.parent());
    }
  }
  std::set<std::string> test_files;
  for (const std::string& path : changes.files) {
    if (graph.project().unit(path) == nullptr) {
      if (graph.project().has_path(path)) {
        reply.not_followed.push_back(path);
      }
    } else if (is_test({.path = path}) && test_files.insert(path).second) {
      reply.tests.push_back({.path = path, .line = 1});
    }
  }
  const auto add = [&](const Item& item, bool tests) {
    if (tests ? test_files.insert(item.path).second
              : listed.emplace(item.path, full_name(item)).second) {
      (tests ? reply.tests : reply.reached).push_back(item);
    }
  };
  const Steps steps = follow(graph.search(), targets, Direction::uses, depth, changes.broken);
  for (const Step& step : steps.found) {
    const Item item{.path = std::string(step.unit->path),
                    .line = step.line,
                    .symbol = std::string(step.holder.name()),
                    .container = step.holder ? step.holder.container() : "",
                    .sure = step.is_sure,
                    .depth = step.depth};
    if (step.is_import) {
      continue;
    }
    add(item, is_test(item) || (step.holder && step.holder->has(facts::test)));
  }
  for (const Item& item : users_of_components(index, changes.files, depth)) {
    add(item, is_test(item));
  }
  reply.partial = steps.is_cut_short ? std::optional(true) : std::nullopt;
  return reply;
}

std::string line_of_item(const Item& item, bool is_file) {
  const std::string remark = item.removed ? " (removed)" : (item.sure ? "" : " (possible)");
  return is_file ? text::format("  {}{}\n", item.path, remark)
                 : text::format("  {}:{}{}{}{}{}\n", item.path, item.line,
                                item.symbol.empty() ? "" : "  ", full_name(item),
                                item.depth > 1 ? text::format(", {} steps away", item.depth) : "",
                                remark);
}

struct Section {
  std::string title;
  std::vector<std::string> lines{};
  size_t shown = 0;
};

// The sections take a line each in turn, so that a long one leaves room for the others.
std::string within(int64_t budget, std::vector<Section> sections, const std::string& ending) {
  const auto printed = [&] {
    std::string all;
    for (const Section& section : sections) {
      all += section.title;
      for (size_t index = 0; index < section.shown; ++index) {
        all += section.lines[index];
      }
      if (section.shown < section.lines.size()) {
        all += text::format("  and {} more\n", section.lines.size() - section.shown);
      }
    }
    return all + ending;
  };
  int64_t left = budget - text::estimate_tokens(printed());
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (Section& section : sections) {
      if (section.shown < section.lines.size() &&
          text::estimate_tokens(section.lines[section.shown]) < left) {
        left -= text::estimate_tokens(section.lines[section.shown++]) + 1;
        has_grown = true;
      }
    }
  }
  return printed();
}

Section section_of(std::string_view title, std::string_view none, const std::vector<Item>& items,
                   bool are_files) {
  Section section{items.empty() ? std::string(none) + "\n"
                                : text::format("{} ({}):\n", title, items.size())};
  for (const Item& item : items) {
    section.lines.push_back(line_of_item(item, are_files));
  }
  return section;
}

} // namespace

Result impact(Host host, const Impact::Request& request) {
  constexpr int64_t least_budget = 100;
  if (request.depth < 1 || request.budget < least_budget) {
    throw Error(request.depth < 1 ? "--depth must be at least 1" : "--budget must be at least 100");
  }
  if (request.diff && request.paths.size() > 1) {
    throw Error("give either files, or --diff with at most one commit");
  }
  const Workspace workspace(host);
  workspace.refresh();
  CodeGraph graph(workspace.index());
  const Changes changes =
      request.diff || request.paths.empty()
          ? changes_since(workspace, graph, request.paths.empty() ? "HEAD" : request.paths[0])
          : everything_in(host, graph, request.paths);
  constexpr size_t most_changed = 5000;
  if (changes.changed.size() > most_changed) {
    throw Error(
        text::format("{} definitions have changed, and the limit is 5,000; name fewer files",
                     changes.changed.size()));
  }
  Impact::Reply reply = reach_of(workspace.index(), graph, changes, request.depth);
  std::string ending = workspace.partial_notice();
  if (reply.partial) {
    ending += text::format("The search stopped after {} definitions; more may be reached.\n",
                           most_followed);
  }
  reply.partial = ending.empty() ? std::nullopt : std::optional(true);
  if (changes.files.empty()) {
    return answer<Impact>(reply, "No indexed file has changed.\n" + ending);
  }
  std::vector<Section> sections{
      section_of("Changed", "No definition has changed.", reply.changed, false),
      section_of("Reached from", "Nothing else was found to use them.", reply.reached, false),
      section_of("Tests", "No test was found to reach them.", reply.tests, true)};
  if (reply.changed.empty() && reply.reached.empty() && reply.tests.empty()) {
    sections.resize(1);
  }
  if (!reply.not_followed.empty()) {
    Section& rest = sections.emplace_back(Section{"Changed, but not searched for definitions:\n"});
    for (const std::string& path : reply.not_followed) {
      rest.lines.push_back("  " + path + "\n");
    }
  }
  return answer<Impact>(reply, within(request.budget, std::move(sections), ending));
}

} // namespace wolf::symbols
