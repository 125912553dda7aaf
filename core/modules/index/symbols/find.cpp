#include "modules/index/symbols/commands.hpp"

#include "modules/index/symbols/given_paths.hpp"
#include "modules/index/symbols/graph.hpp"
#include "modules/index/symbols/misses.hpp"
#include "modules/index/symbols/search.hpp"
#include "modules/index/symbols/uses.hpp"
#include "modules/index/syntax/literals.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wolf::symbols {
namespace {

constexpr int64_t default_limit = 15;
constexpr size_t longest_query = 1000;

std::string_view bar(double importance) {
  constexpr std::array<std::string_view, 8> bars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  return bars.at(static_cast<size_t>(std::clamp(importance * 8, 0.0, 7.0)));
}

Json json_of(const Hit& hit) {
  Json object = Json::object({{"path", hit.path}});
  if (hit.definition) {
    for (const auto& [key, value] : to_wire(as_symbol(*hit.definition)).members()) {
      object.set(key, value);
    }
  } else {
    object.set("description", hit.file.description).set("tokens", hit.file.tokens);
  }
  object.set("score", std::round(hit.score() * 1e6) / 1e6).set("why", hit.match.why);
  object.set("importance", hit.importance);
  if (!hit.heir.empty()) {
    object.set("inheritedBy", hit.heir);
  }
  return object;
}

std::string line_of(const Hit& hit) {
  if (const std::optional<Definition>& symbol = hit.definition) {
    return text::format("{} {}:{}-{}  {} {}{}  ·  ~{} tok\n", bar(hit.importance), hit.path,
                        symbol->start_line, symbol->end_line, symbol->kind, symbol->full_name(),
                        hit.heir.empty() ? "" : ", inherited by " + hit.heir, symbol->tokens);
  }
  return text::format("{} {}  {}  ·  ~{} tok\n", bar(hit.importance), hit.path,
                      hit.file.description.empty() ? "file" : hit.file.description,
                      hit.file.tokens);
}

std::string slice_of(std::string_view content, const Definition& definition) {
  const std::vector<std::string_view> lines = text::lines(content);
  std::string slice;
  for (int64_t line = std::max<int64_t>(definition.start_line, 1);
       line <= std::min<int64_t>(definition.end_line, std::ssize(lines)); ++line) {
    slice.append(lines[static_cast<size_t>(line - 1)]).append("\n");
  }
  return text::replace_all(slice, syntax::soft_line_end, "\n");
}

// With `show`, the symbols that match as well as the best one come with their lines.
Result listing(const Workspace& workspace, const std::string& query, const std::vector<Hit>& hits,
               bool show) {
  const auto best = std::ranges::find_if(hits, [](const Hit& hit) { return !!hit.definition; });
  std::map<std::string, std::string> contents;
  Json items = Json::array();
  std::string lines;
  for (const Hit& hit : hits) {
    Json item = json_of(hit);
    lines += line_of(hit);
    if (show && hit.definition && hit.is_as_good_as(*best)) {
      if (!contents.contains(hit.path)) {
        contents[hit.path] = workspace.reader().filtered_text(hit.path);
      }
      const std::string slice = slice_of(contents[hit.path], *hit.definition);
      item.set("text", slice);
      lines += slice + "\n";
    }
    items.push(std::move(item));
  }
  return {.data = Json::object({{"query", query},
                                {"indexedFiles", workspace.index().file_count()},
                                {"hits", std::move(items)}}),
          .text = lines};
}

Result find_in_file(const Workspace& workspace, const std::string& given, const std::string& words,
                    size_t limit, bool show) {
  const std::string path = indexed_path(workspace, given);
  const std::optional<IndexedFile> known = workspace.index().file(path);
  const Query query(words);
  Source source = workspace.outline(path);
  std::vector<Hit> hits;
  for (Definition& definition : source.definitions) {
    const Match match =
        words.empty() ? Match{symbol_exact.points, "in file"} : query.match(definition);
    if (match.points > 0) {
      hits.push_back({path, std::move(definition), match, known ? known->importance : 0});
    }
  }
  if (!words.empty()) {
    std::ranges::stable_sort(hits, std::greater(), &Hit::score);
  }
  hits.resize(std::min(hits.size(), limit));
  Result result = listing(workspace, words.empty() ? path : words, hits, show);
  if (!source.problem.empty()) {
    result.data.set("problem", source.problem);
    result.text += text::format("{}: {}\n", path, source.problem);
  } else if (hits.empty()) {
    result.text = text::format("No {}symbols in {}.\n", words.empty() ? "" : "such ", path);
  }
  return result;
}

// Of the symbols that match as well as the best one.
void add_callers(const Workspace& workspace, CodeGraph& graph, const std::vector<Hit>& hits,
                 Result& result) {
  constexpr size_t most_symbols = 5;
  constexpr int64_t most_callers = 20;
  const auto best = std::ranges::find_if(hits, [](const Hit& hit) { return !!hit.definition; });
  Json items = Json::array();
  std::set<std::string> told;
  for (size_t index = 0; index < hits.size(); ++index) {
    const Hit& hit = hits[index];
    Json item = result.data["hits"].items()[index];
    if (hit.definition && hit.match.points == best->match.points && told.size() < most_symbols &&
        graph.project().unit(hit.path) != nullptr) {
      const Uses request{.target = text::format("{}:{}", hit.path, hit.definition->start_line),
                         .limit = most_callers};
      try {
        const auto [data, lines] = uses_of(workspace, graph, request, Direction::callers);
        item.set("callers", to_wire(data)["hits"]).set("callersTotal", data.total);
        result.text += told.insert(lines).second ? lines : ""; // Overloads share theirs.
      } catch (const Error& error) {
        result.text += text::format("Callers unknown: {}\n", error.what());
      }
    }
    items.push(std::move(item));
  }
  result.data.set("hits", std::move(items));
}

Result find_name(const Workspace& workspace, const std::string& words, size_t limit,
                 const Find::Request& request, std::optional<CodeGraph>& graph) {
  const int64_t most_files = workspace.host().config()["full_search_max_files"].integer();
  const bool is_full = request.all || workspace.index().file_count() <= most_files;
  const Found found = search_current(workspace, Query(words), limit,
                                     is_full ? Reach::everything : Reach::quick_if_exact);
  Result result = listing(workspace, words, found.hits, request.show);
  // It may be PATH:LINE, or name the module.
  if (graph && found.hits.empty() && !graph->targets(workspace, words).empty()) {
    const auto [data, lines] = uses_of(workspace, *graph, {.target = words}, Direction::callers);
    return {.data = result.data.set("callers", to_wire(data)["hits"]), .text = lines};
  }
  if (found.hits.empty()) {
    const std::vector<std::string> names = similar_names(workspace.index(), words);
    const std::vector<Unsearched> kinds = unparsed_kinds(workspace.index().files());
    result.data.set("suggestions", Json::array_of(names)).set("not_searched", to_wire(kinds));
    result.text = text::format("No symbol or file matches \"{}\".\n{}{}", words,
                               suggestion_line(names), unsearched_line(kinds));
  } else if (found.is_cut_short) {
    result.data.set("quick", true);
    result.text += "Add --all to search inside names, paths and descriptions too.\n";
  }
  if (graph) {
    add_callers(workspace, *graph, found.hits, result);
  }
  return result;
}

// Commas divide names. So do spaces, if each word is a name and together they are none.
Paths names_in_query(const Index& index, const std::string& words) {
  const bool has_commas = text::contains(words, ",") && !words.ends_with("operator,");
  Paths names;
  for (const std::string_view part : text::split(words, has_commas ? ',' : ' ')) {
    if (!text::trim(part).empty()) {
      names.emplace_back(text::trim(part));
    }
  }
  const auto is_known = [&](const std::string& name) {
    return !index.files_with_key(Query(name).keys().back()).empty();
  };
  const auto matches_whole = [&] {
    const Query query(words);
    return !index.files_whose_keys([&](std::string_view keys) { return query.may_match(keys); })
                .empty();
  };
  return names.size() > 1 && (has_commas || std::ranges::all_of(names, is_known)) &&
                 !matches_whole()
             ? names
             : Paths{words};
}

Result find_names(const Workspace& workspace, const std::string& words,
                  const Find::Request& request) {
  constexpr int64_t limit_for_several = 5;
  std::optional<CodeGraph> graph;
  if (request.callers) {
    workspace.refresh();
    graph.emplace(workspace.index());
  }
  const Paths names = names_in_query(workspace.index(), words);
  const auto limit = static_cast<size_t>(
      request.limit.value_or(names.size() > 1 ? limit_for_several : default_limit));
  Result all = find_name(workspace, names.front(), limit, request, graph);
  if (names.size() > 1) {
    Json hits = Json::array();
    for (const std::string& name : names) {
      const Result one =
          name == names.front() ? all : find_name(workspace, name, limit, request, graph);
      all.text += name == names.front() ? "" : one.text;
      for (Json hit : one.data["hits"].items()) {
        hits.push(hit.set("query", name));
      }
    }
    all.data.set("query", words).set("hits", std::move(hits));
  }
  return all;
}

// For each file, the fewest imports that lead from it to `target`; 0 if none do.
std::vector<int> distances_to(const Graph& graph, const std::string& target) {
  Edges importers(graph.files.size());
  FileIds queue;
  for (size_t file = 0; file < graph.files.size(); ++file) {
    for (const size_t imported : graph.imports[file]) {
      importers[imported].push_back(file);
    }
    if (graph.files[file].path == target) {
      queue.push_back(file);
    }
  }
  std::vector<int> distances(graph.files.size());
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const size_t importer : importers[queue[next]]) {
      if (distances[importer] == 0 && importer != queue.front()) {
        distances[importer] = distances[queue[next]] + 1;
        queue.push_back(importer);
      }
    }
  }
  return distances;
}

// In these languages a file sees its neighbours without an import.
std::string caveat_for(const Index& index, const std::string& path) {
  const std::optional<IndexedFile> file = index.file(path);
  return file && text::is_listed(file->language, "go java kotlin scala csharp swift elixir hcl")
             ? "Files of its own package can use it without an import.\n"
             : "";
}

Result find_importers(const Workspace& workspace, const std::string& given, size_t limit) {
  const std::string path = indexed_path(workspace, given);
  workspace.refresh();
  const Graph graph = import_graph(workspace.index());
  const std::vector<int> distances = distances_to(graph, path);
  FileIds touched;
  for (size_t file = 0; file < distances.size(); ++file) {
    if (distances[file] > 0) {
      touched.push_back(file);
    }
  }
  std::ranges::stable_sort(touched, {}, [&](size_t file) {
    return std::pair(distances[file], -graph.files[file].importance);
  });
  const int64_t direct = std::ranges::count(distances, 1);
  const int64_t indirect = std::ssize(touched) - direct;
  std::string lines = text::format("{} is imported by {}, and through them by {} more.\n", path,
                                   text::counted(direct, "file"), text::grouped(indirect));
  Json hits = Json::array();
  for (size_t index = 0; index < std::min(touched.size(), limit); ++index) {
    const IndexedFile& file = graph.files[touched[index]];
    const int distance = distances[touched[index]];
    hits.push(Json::object(
        {{"path", file.path}, {"distance", distance}, {"importance", file.importance}}));
    lines += text::format("{} {}{}\n", bar(file.importance), file.path,
                          distance > 1 ? "  (indirect)" : "");
  }
  if (touched.size() > limit) {
    lines += text::format("{} more; raise --limit to see them.\n", touched.size() - limit);
  }
  const std::vector<Unsearched> kinds = unparsed_kinds(graph.files);
  return {.data = Json::object({{"query", path},
                                {"not_searched", to_wire(kinds)},
                                {"indexedFiles", graph.files.size()},
                                {"direct", direct},
                                {"indirect", indirect},
                                {"hits", std::move(hits)}}),
          .text = (touched.empty() ? text::format("No indexed file imports {}.\n{}", path,
                                                  unsearched_line(kinds))
                                   : lines) +
                  caveat_for(workspace.index(), path)};
}

} // namespace

Result find(Host host, const Find::Request& request) {
  const std::string words = text::one_line(request.query);
  const bool wants_importers = !request.importers.empty();
  if (wants_importers != (words.empty() && request.file.empty()) ||
      (request.show && wants_importers) ||
      (request.callers && (wants_importers || !request.file.empty()))) {
    throw Error("give a name to look for, --file PATH, or --importers PATH on its own");
  }
  if (request.limit && *request.limit < 1) {
    throw Error("--limit must be at least 1");
  }
  if (words.size() > longest_query) {
    throw Error(text::format("the query is longer than {} bytes; give one name", longest_query));
  }
  if (host.project_root().empty()) {
    return {.data =
                Json::object({{"query", words}, {"error", "no-index"}, {"hits", Json::array()}}),
            .text = "No index here; run `openwolf init` in your project.\n",
            .failed = true};
  }

  const Workspace workspace(host);
  const auto limit = static_cast<size_t>(request.limit.value_or(default_limit));
  if (!request.file.empty()) {
    return find_in_file(workspace, request.file, words, request.limit ? limit : SIZE_MAX,
                        request.show);
  }
  Result result = wants_importers ? find_importers(workspace, request.importers, limit)
                                  : find_names(workspace, words, request);
  if (const std::string notice = workspace.partial_notice(); !notice.empty()) {
    result.data.set("partial", true);
    result.text += notice;
  }
  return result;
}

} // namespace wolf::symbols
