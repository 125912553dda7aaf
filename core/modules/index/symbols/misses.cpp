#include "modules/index/symbols/misses.hpp"

#include "modules/index/symbols/query.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/typos.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <bitset>
#include <set>

namespace wolf::symbols {
namespace {

std::bitset<64> letters_of(std::string_view word) {
  std::bitset<64> letters;
  for (const char c : word) {
    letters.set(static_cast<unsigned char>(c) % letters.size());
  }
  return letters;
}

} // namespace

std::vector<Unsearched> kinds_among(const IndexedFiles& files,
                                    const std::function<bool(size_t)>& was_searched) {
  std::map<std::string, int64_t> counts;
  for (size_t file = 0; file < files.size(); ++file) {
    const std::string_view name = platform::file_name_of(files[file].path);
    if (!was_searched(file) && !name.starts_with('.')) {
      const std::string extension = platform::extension_of(name);
      ++counts[extension.empty() ? "no extension" : "." + extension];
    }
  }
  std::vector<Unsearched> kinds;
  for (const auto& [kind, count] : counts) {
    kinds.push_back({.kind = kind, .files = count});
  }
  // Data and prose are the least likely to hide a use.
  std::ranges::stable_sort(kinds, {}, [](const Unsearched& each) {
    return std::pair(text::is_listed(each.kind, ".md .rst .txt .json .yml .yaml .toml .svg .csv"),
                     -each.files);
  });
  return kinds;
}

std::vector<Unsearched> unparsed_kinds(const IndexedFiles& files) {
  return kinds_among(files, [&](size_t file) { return !files[file].language.empty(); });
}

std::string unsearched_line(const std::vector<Unsearched>& kinds) {
  constexpr size_t most = 12;
  std::vector<std::string> parts;
  for (size_t index = 0; index < std::min(kinds.size(), most); ++index) {
    parts.push_back(text::format("{} ({})", kinds[index].kind, text::grouped(kinds[index].files)));
  }
  if (kinds.size() > most) {
    parts.push_back(text::format("{} more kinds", kinds.size() - most));
  }
  return parts.empty() ? "" : text::format("Not searched: {}.\n", text::join(parts, ", "));
}

std::vector<std::string> similar_names(const Index& index, std::string_view typed) {
  const std::string key = key_of(typed.substr(typed.find_last_of(".:#") + 1));
  size_t nearest = std::clamp<size_t>(key.size() / 4, 1, 2);
  const std::bitset<64> letters = letters_of(key);
  std::set<std::string, std::less<>> best;
  index.files_whose_keys([&](std::string_view keys) {
    for (const std::string_view each : key.size() < 3 ? text::lines("") : text::lines(keys)) {
      const bool may_be_near = each.size() + nearest >= key.size() &&
                               key.size() + nearest >= each.size() &&
                               (letters_of(each) ^ letters).count() <= 2 * nearest;
      const size_t distance = may_be_near ? text::typing_distance(key, each) : nearest + 1;
      if (distance < nearest) {
        best.clear();
        nearest = distance;
      }
      if (distance == nearest) {
        best.emplace(each);
      }
    }
    return false;
  });
  constexpr size_t most = 3;
  std::set<std::string> names;
  for (auto each = best.begin(); each != best.end() && names.size() < most; ++each) {
    for (const IndexedFile& file : index.files_with_key(*each)) {
      for (const Definition& definition :
           names.size() < most ? index.source(file).definitions : std::vector<Definition>()) {
        if (key_of(definition.name) == *each && definition.kind != "section" &&
            names.size() < most) {
          names.insert(typed.find_first_of(".:#") == std::string_view::npos
                           ? definition.name
                           : definition.full_name());
        }
      }
    }
  }
  return {names.begin(), names.end()};
}

std::string suggestion_line(const std::vector<std::string>& names) {
  return names.empty() ? "" : text::format("Did you mean {}?\n", text::join(names, " or "));
}

} // namespace wolf::symbols
