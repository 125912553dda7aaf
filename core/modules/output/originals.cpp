#include "modules/output/originals.hpp"

#include "contracts/trim.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::output {
namespace {

Store open_originals(const Host& host) {
  // The size comes before the text, so that summing it reads no text.
  return host.store(StoreKind::record, {"CREATE TABLE originals (id TEXT NOT NULL UNIQUE, "
                                        "bytes INTEGER NOT NULL, text TEXT NOT NULL)"});
}

struct Range {
  size_t first = 1;
  size_t last = SIZE_MAX;
};

// 0 if `digits` is no number.
size_t number_in(std::string_view numeral) {
  size_t number = 0;
  const char* end = numeral.data() + numeral.size();
  return std::from_chars(numeral.begin(), end, number).ptr == end ? number : 0;
}

Range range_in(std::string_view given, size_t total) {
  const size_t dash = given.find('-');
  const std::string_view end = dash == given.npos ? given : given.substr(dash + 1);
  const Range range{number_in(given.substr(0, dash)), end.empty() ? SIZE_MAX : number_in(end)};
  if (range.first == 0 || range.last < range.first) {
    throw Error(text::format("--lines takes a range such as 120-180, not '{}'", given));
  }
  if (range.first > total) {
    throw Error(text::format("--lines {} is past the end; the last line is {}", given, total));
  }
  return range;
}

std::optional<std::string> kept_elsewhere(const Host& host, const std::string& id) {
  for (const auto& [plugin, found] : call_all<trim::FindOutput>(host, {.id = id})) {
    if (found) {
      return found;
    }
  }
  return std::nullopt;
}

} // namespace

void keep_original(const Host& host, std::string_view id, std::string_view text, int64_t capacity) {
  const Store store = open_originals(host);
  // An original is wanted for minutes, which is not worth a hook's wait for the disk.
  store.run("PRAGMA synchronous = OFF");
  store.transaction([&] {
    store.run("INSERT OR REPLACE INTO originals VALUES (?, ?, ?)",
              {Verbatim{id}, text.size(), Verbatim{text}});
    store.run("DELETE FROM originals WHERE rowid IN (SELECT place FROM (SELECT rowid AS place, "
              "sum(bytes) OVER (ORDER BY rowid DESC) AS total FROM originals) WHERE total > ?)",
              {capacity});
  });
}

std::optional<std::string> find_original(const Host& host, std::string_view id) {
  Statement row =
      open_originals(host).query("SELECT text FROM originals WHERE id = ?", {Verbatim{id}});
  return row.next() ? std::optional(row.text(0)) : std::nullopt;
}

Result print_original(const Host& host, const Json& arguments) {
  const std::string id = arguments["id"].string();
  std::optional<std::string> original = find_original(host, id);
  if (!original) {
    original = kept_elsewhere(host, id);
  }
  if (!original) {
    throw Error(text::format("no output '{}' is kept in this project; check the id, or run its "
                             "command again",
                             id));
  }
  const std::vector<std::string_view> lines = text::lines(*original);
  const Range range =
      arguments["lines"].is_string() ? range_in(arguments["lines"].view(), lines.size()) : Range();
  const std::string wanted = arguments["grep"].string();
  const Regex pattern = host.regex(wanted);
  Json chosen = Json::array();
  std::string printed;
  for (size_t number = range.first; number <= std::min(range.last, lines.size()); ++number) {
    const std::string_view line = lines[number - 1];
    if (wanted.empty() || pattern.find(line)) {
      chosen.push(Json::object({{"line", number}, {"text", line}}));
      printed.append(wanted.empty() ? "" : text::format("{}:", number)).append(line).append("\n");
    }
  }
  return {Json::object({{"id", id}, {"total_lines", lines.size()}, {"lines", std::move(chosen)}}),
          printed.empty() ? "No line matches.\n" : printed, false, TextKind::output};
}

} // namespace wolf::output
