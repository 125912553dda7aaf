#include "modules/rules/cerebrum/symbol_notes.hpp"

#include "contracts/cerebrum.hpp"
#include "contracts/symbols.hpp"
#include "modules/rules/cerebrum/symbol_mentions.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace wolf::cerebrum {
namespace {

// A file that the index does not hold yet is parsed within the hook.
constexpr uint64_t largest_file = 1U << 20U;

using Counts = std::map<std::string_view, int>;

// How often each of `names` (one a line) stands in `content` as a word of its own.
Counts occurrences(std::string_view names, std::string_view content) {
  const std::vector<std::string_view> listed = text::lines(names);
  const std::unordered_set<std::string_view> wanted(listed.begin(), listed.end());
  Counts counts;
  for (size_t at = 0; at < content.size(); ++at) {
    const size_t start = at;
    while (at < content.size() && is_name_byte(content[at], true)) {
      ++at;
    }
    if (const auto name =
            at > start ? wanted.find(content.substr(start, at - start)) : wanted.end();
        name != wanted.end()) {
      ++counts[*name];
    }
  }
  return counts;
}

// A mention holds no sigil, so neither may `$store`, `#count` or `valid?`.
std::string without_sigils(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of("$#"), name.size()));
  return std::string(name.substr(0, name.find_last_not_of("$?!") + 1));
}

// The definitions in `path` that bear one of the names.
Defines ask_index(const Host& host, std::string_view path, const Counts& names) {
  std::set<std::pair<std::string, std::string>> seen;
  Defines found;
  for (const auto& symbol : call<symbols::Outline>(host, {.path = std::string(path)}).symbols) {
    const std::string name = without_sigils(symbol.symbol);
    if (names.contains(name) && symbol.kind != "section" &&
        seen.emplace(name, symbol.container).second) {
      found.push_back({name, symbol.container});
    }
  }
  return found;
}

// The session log keeps the answer until one of the names is added to the file or leaves it, so a
// run of edits costs no parse.
Defines definitions_in(const Host& host, std::string_view path, const Counts& names) {
  std::string state;
  for (const auto& [name, count] : names) {
    state += text::format("{} {}\n", name, count);
  }
  const std::string key = text::format("{}:{}", text::content_hash(state), path);
  Defines found;
  try {
    if (const auto known = find_last<Defines>(host.session(), {.key = key})) {
      return known->data;
    }
    found = ask_index(host, path, names);
    append(host.session(), key, found);
  } catch (const Error&) {
    // The symbols module is off or .wolf/ is read-only; neither may void the rest of the reply.
  }
  return found;
}

// An owner is the class or namespace, a variable named after it, or the file as a module.
bool is_owner(std::string_view owner, std::string_view container, std::string_view path) {
  const std::string_view file = platform::file_name_of(path);
  return owner.empty() ||
         text::equals_ignoring_case(owner, container.substr(container.rfind('.') + 1)) ||
         text::equals_ignoring_case(owner, file.substr(0, file.find('.')));
}

std::string source_of(const Host& host, std::string_view path) {
  try {
    return platform::read_text(platform::join_path(host.project_root(), path), largest_file)
        .value_or("");
  } catch (const Error&) {
    return "";
  }
}

} // namespace

std::vector<Json> notes_on_symbols(const Host& host, Rulebook& rulebook, std::string_view path) {
  const std::string names = rulebook.named_symbols();
  if (names.empty() || platform::extension_of(path) == "md") {
    return {};
  }
  const Counts present = occurrences(names, source_of(host, path));
  if (present.empty()) {
    return {};
  }
  std::vector<Json> notes;
  for (const auto& definition : definitions_in(host, path, present)) {
    for (const Json& note : rulebook.notes_on_symbol(definition.at(0)).items()) {
      if (is_owner(note["owner"].view(), definition.at(1), path)) {
        notes.push_back(Json(note).set("symbol", definition.at(0)));
      }
    }
  }
  std::ranges::stable_sort(notes, {}, [](const Json& note) { return note["rank"].integer(); });
  return notes;
}

} // namespace wolf::cerebrum
