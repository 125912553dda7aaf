#include "modules/index/symbols/commands.hpp"

#include "modules/index/symbols/search.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

constexpr size_t symbols_per_file = 6;
constexpr size_t hits_per_term = 200;
constexpr int64_t fewest_tokens_per_file = 8;

struct Focus {
  double score = 0; // The sum of each term's best hit.
  std::vector<Definition> definitions;
};

struct Entry {
  std::string text;
  Json data;
};

std::map<std::string, Focus> focus_on(const Workspace& workspace, std::string_view terms) {
  std::map<std::string, Focus> files;
  const std::string spaced = text::one_line(text::replace_all(terms, ",", " "));
  for (const std::string_view term : text::split(spaced, ' ')) {
    if (term.empty()) {
      continue;
    }
    std::map<std::string, double> best;
    for (Hit& hit : search(workspace, Query(term), hits_per_term)) {
      Focus& focus = files[hit.path];
      focus.score += best.emplace(hit.path, hit.score()).second ? hit.score() : 0;
      if (hit.definition &&
          (!hit.definition->is_minor() || hit.match.points >= symbol_respelled.points)) {
        focus.definitions.push_back(std::move(*hit.definition));
      }
    }
  }
  return files;
}

// Those in focus, then the largest public ones; in source order.
std::vector<Definition> chosen_symbols(const Source& source, std::vector<Definition> candidates) {
  std::vector<Definition> outer = top_level(source.definitions);
  std::ranges::stable_sort(outer, {}, [](const Definition& definition) {
    return std::pair(definition.name.starts_with('_'), -definition.tokens);
  });
  std::ranges::move(outer, std::back_inserter(candidates));
  std::vector<Definition> chosen;
  for (Definition& candidate : candidates) {
    if (chosen.size() < symbols_per_file && std::ranges::find(chosen, candidate) == chosen.end()) {
      chosen.push_back(std::move(candidate));
    }
  }
  std::ranges::stable_sort(chosen, {}, &Definition::start_line);
  return chosen;
}

Entry entry_for(Host host, const IndexedFile& file, const anatomy::IndexedText& summary,
                const std::vector<Definition>& definitions) {
  std::string lines =
      text::format("{}{}{} (~{} tok)\n", file.path, summary.description.empty() ? "" : " — ",
                   summary.description, summary.tokens);
  Json symbols = Json::array();
  for (const Definition& symbol : definitions) {
    lines += text::format("  {} {} {}-{}\n", symbol.kind, symbol.full_name(), symbol.start_line,
                          symbol.end_line);
    symbols.push(to_wire(as_symbol(symbol)));
  }
  // Filtered here, so that the budget holds for what is printed.
  return {host.redact(lines, TextKind::code), Json::object({{"path", file.path},
                                                            {"description", summary.description},
                                                            {"tokens", summary.tokens},
                                                            {"importance", file.importance},
                                                            {"symbols", std::move(symbols)}})};
}

std::vector<Entry> entries_within(const Workspace& workspace, std::string_view terms,
                                  int64_t budget) {
  std::map<std::string, Focus> focus = focus_on(workspace, terms);
  IndexedFiles files = workspace.index().files();
  std::ranges::stable_sort(files, std::greater(), [&](const IndexedFile& file) {
    const auto found = focus.find(file.path);
    return std::tuple(found == focus.end() ? 0 : found->second.score, file.importance,
                      file.symbols);
  });
  files.resize(std::min(files.size(), static_cast<size_t>(budget / fewest_tokens_per_file + 1)));
  Verified verified = workspace.verify(paths_of(files));

  std::vector<Entry> entries;
  for (const IndexedFile& file : files) {
    const anatomy::IndexedText& summary = verified.files[file.path];
    std::vector<Definition> symbols =
        chosen_symbols(workspace.index().source(file), focus[file.path].definitions);
    Entry entry = entry_for(workspace.host(), file, summary, symbols);
    while (text::estimate_tokens(entry.text) > budget && !symbols.empty()) {
      symbols.pop_back();
      entry = entry_for(workspace.host(), file, summary, symbols);
    }
    budget -= text::estimate_tokens(entry.text);
    if (budget < 0) {
      break;
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::string text_of(const std::vector<Entry>& entries) {
  std::string lines;
  for (const Entry& entry : entries) {
    lines += entry.text;
  }
  return lines;
}

} // namespace

Result map(Host host, const Json& arguments) {
  const int64_t budget = arguments["budget"].integer();
  constexpr int64_t least_budget = 50;
  if (budget < least_budget) {
    throw Error(text::format("--budget must be at least {} tokens", least_budget));
  }
  const Workspace workspace(host);
  workspace.refresh();
  const std::string notice = workspace.partial_notice();
  std::vector<Entry> entries =
      entries_within(workspace, arguments["focus"].view(), budget - text::estimate_tokens(notice));
  // Each entry's estimate was rounded on its own.
  while (!entries.empty() && text::estimate_tokens(text_of(entries) + notice) > budget) {
    entries.pop_back();
  }
  Json files = Json::array();
  for (const Entry& entry : entries) {
    files.push(entry.data);
  }
  const std::string lines = (!entries.empty()               ? text_of(entries)
                             : workspace.index().is_empty() ? "The project has no files to index.\n"
                                                            : "No file fits; raise --budget.\n") +
                            notice;
  return {.data = Json::object({{"budget", budget},
                                {"tokens", text::estimate_tokens(lines)},
                                {"indexedFiles", workspace.index().file_count()},
                                {"partial", !notice.empty()},
                                {"files", std::move(files)}}),
          .text = lines};
}

} // namespace wolf::symbols
