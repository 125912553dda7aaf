#include "modules/index/symbols/sidecars.hpp"

#include "formats/names.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

constexpr size_t most_symbols_per_file = 30;
constexpr size_t most_symbol_bytes = 16U << 20U;

std::string quoted(Host host, const IndexedFile& file) {
  return Json(host.redact(file.path, TextKind::output)).dump();
}

// The format knows three kinds.
std::string_view old_kind(std::string_view kind) {
  return kind == "class" ? "class" : kind == "type" ? "section" : "fn";
}

std::string symbols_text(Host host, const Index& index, IndexedFiles files) {
  std::ranges::stable_sort(files, std::greater(), &IndexedFile::importance);
  std::vector<std::string> members;
  size_t bytes = 0;
  for (auto file = files.begin(); file != files.end() && bytes < most_symbol_bytes; ++file) {
    std::vector<std::string> items;
    for (const Definition& symbol : top_level(index.source(*file).definitions)) {
      if (items.size() < most_symbols_per_file) {
        items.push_back(
            text::format(R"({{"name":{},"kind":"{}","startLine":{},"endLine":{},"tokens":{}}})",
                         Json(symbol.name).dump(), old_kind(symbol.kind), symbol.start_line,
                         symbol.end_line, symbol.tokens));
      }
    }
    if (!items.empty()) {
      members.push_back(text::format("\n{}:[{}]", quoted(host, *file), text::join(items, ",")));
      bytes += members.back().size();
    }
  }
  std::ranges::sort(members);
  return R"({"version":1,"files":{)" + text::join(members, ",") + "\n}}\n";
}

std::string graph_text(Host host, const IndexedFiles& files) {
  std::vector<std::string> importance;
  std::vector<std::string> pagerank;
  for (const IndexedFile& file : files) {
    const std::string key = quoted(host, file);
    importance.push_back(text::format("\n{}:{}", key, file.importance));
    pagerank.push_back(text::format("\n{}:{:.6g}", key, file.pagerank));
  }
  return R"({"version":1,"importance":{)" + text::join(importance, ",") + "\n},\"pagerank\":{" +
         text::join(pagerank, ",") + "\n}}\n";
}

void write(Host host, std::string_view name, std::string content) {
  host.notes().edit(
      name, [&](std::optional<std::string_view>) { return std::optional(std::move(content)); },
      {.verbatim = true, .derived = true});
}

} // namespace

void write_sidecars(Host host, const Index& index) {
  if (!index.is_due(Chore::write_sidecars) &&
      !host.notes().stamp(knowledge::symbols_file).empty() &&
      !host.notes().stamp(knowledge::graph_file).empty()) {
    return;
  }
  IndexedFiles files = index.files();
  write(host, knowledge::graph_file, graph_text(host, files));
  write(host, knowledge::symbols_file, symbols_text(host, index, std::move(files)));
  index.set_due(Chore::write_sidecars, false);
}

} // namespace wolf::symbols
