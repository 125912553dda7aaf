// The output of grep and its kin, by file.
#include "formats/private_tags.hpp"
#include "modules/output/groups.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace wolf::output {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr size_t most_numbers = 3;
constexpr size_t most_listed_repeats = 5;

struct Match {
  std::string_view path;
  std::string_view number; // With its colon; empty if the search gave none.
  std::string_view text;
  std::vector<std::string_view> spots{}; // Where the text holds what was searched for.
  // How many matches have its setting, and its text but for the numbers.
  const size_t* of_setting = nullptr;
  const size_t* of_pattern = nullptr;
};

// "PATH-12-text", as printed around a match.
bool is_context(std::string_view line) {
  const std::string_view head = line.substr(0, line.find_first_of(": "));
  for (size_t at = head.find('-', head.find('.', 1)); at != head.npos;
       at = head.find('-', at + 1)) {
    const size_t end = head.find_first_not_of(digits, at + 1);
    if (end != head.npos && end > at + 1 && head[end] == '-') {
      return true;
    }
  }
  return line == "--";
}

// A time of day also has colons, so what comes before the first must look like a file.
bool is_path(std::string_view start, bool is_numbered) {
  const std::string extension = platform::extension_of(start);
  const bool has_extension = !extension.empty() && text::is_letter(extension[0]) &&
                             std::ranges::all_of(extension, text::is_alnum);
  if (start.empty() || text::is_space(start[0])) {
    return false;
  }
  if (text::contains(start, " ")) {
    return has_extension && is_numbered;
  }
  return has_extension ||
         (!text::is_digit(start.back()) && (is_numbered || text::contains(start, "/")));
}

std::optional<Match> match_in(std::string_view line) {
  const size_t colon = line.find(':');
  if (colon == line.npos) {
    return std::nullopt;
  }
  const std::string_view rest = line.substr(colon + 1);
  const size_t end = rest.find_first_not_of(digits);
  const size_t number = end != rest.npos && end > 0 && rest[end] == ':' ? end + 1 : 0;
  if (!is_path(line.substr(0, colon), number > 0) || (number == 0 && is_context(line))) {
    return std::nullopt;
  }
  return Match{line.substr(0, colon), rest.substr(0, number), rest.substr(number)};
}

// "PATH:7" of `grep -c` stands for seven matches, not for one.
bool is_count(const Match& match) {
  return match.number.empty() && !match.text.empty() &&
         std::ranges::all_of(match.text, text::is_digit);
}

// Tests, documents, and what is generated or vendored.
bool is_beside_source(std::string_view path) {
  const std::string lower = text::lower(path);
  std::vector<std::string_view> folders = text::split(lower, '/');
  const std::string name = "." + text::replace_all(folders.back(), "_", ".");
  folders.pop_back();
  const auto is_other_folder = [](std::string_view folder) {
    return text::is_listed(folder, "test tests __tests__ spec e2e testdata fixtures __fixtures__ "
                                   "__snapshots__ __mocks__ docs examples vendor third_party "
                                   "node_modules dist coverage .git .wolf");
  };
  const auto is_in_name = [&](std::string_view part) { return text::contains(name, part); };
  return text::is_document(path) || std::ranges::any_of(folders, is_other_folder) ||
         std::ranges::any_of(text::split(".test. .tests. .spec. .min. -lock.", ' '), is_in_name) ||
         text::is_listed(platform::extension_of(lower), "snap map lock") ||
         text::contains(path, "Test.") || text::contains(path, "Tests.") ||
         text::contains(path, "CHANGE");
}

// The plain words of the patterns, in lower case.
std::vector<std::string> terms_of(std::span<const Subject> subjects) {
  std::vector<std::string> terms;
  for (const auto& [kind, pattern] : subjects) {
    terms.emplace_back();
    for (size_t at = 0; kind == Kind::search && at < pattern.size(); ++at) {
      if (text::is_word(pattern[at]) || static_cast<unsigned char>(pattern[at]) >= 0x80) {
        terms.back() += text::lower(pattern[at]);
      } else {
        at += pattern[at] == '\\' ? 1U : 0U;
        terms.emplace_back();
      }
    }
  }
  std::erase_if(terms, [](const std::string& term) { return term.size() < 2; });
  return terms;
}

std::vector<std::string_view> spots_in(std::string_view line,
                                       const std::vector<std::string>& terms) {
  const std::string lower = text::lower(line);
  std::vector<std::string_view> spots;
  for (const std::string& term : terms) {
    if (const size_t at = text::find(lower, term); at != lower.npos) {
      spots.push_back(line.substr(at, term.size()));
    }
  }
  return spots;
}

// The word before the match and the sign after it. "function NAME(" is rare among imports and
// calls, in any language.
std::string setting_of(const Match& match) {
  if (match.spots.empty()) {
    return "";
  }
  const auto at = static_cast<size_t>(match.spots[0].data() - match.text.data());
  const std::string_view before = match.text.substr(0, at);
  const std::string_view word = text::trim_end(before);
  const std::string_view after = match.text.substr(at + match.spots[0].size(), 1);
  const auto start = std::find_if_not(word.rbegin(), word.rend(), text::is_word).base();
  return pattern_of(std::string(start, before.end()).append("\n").append(after));
}

// One file's matches. A text that comes often is counted where it first stood.
Group group_of(const std::vector<Match>& matches, size_t total) {
  Group group{std::string(matches[0].path), text::format("({})", matches.size())};
  group.is_secondary = is_beside_source(group.path);
  std::unordered_map<std::string_view, size_t> counts;
  for (size_t index = 0; index < matches.size(); ++index) {
    ++counts[matches[index].text];
    if (const std::string_view number = matches[index].number;
        index <= most_numbers && !number.empty()) {
      group.brief.append(index == 0 ? " at " : ", ")
          .append(index == most_numbers ? "…" : number.substr(0, number.size() - 1));
    }
  }
  for (const Match& match : matches) {
    size_t& count = counts[match.text];
    if (count > 0) {
      const std::string repeats =
          count > most_listed_repeats ? text::format(" [{} times]", std::exchange(count, 0)) : "";
      group.items.push_back(
          {std::string(match.number) + clipped(match.text, ordinary_length, match.spots) + repeats,
           *match.of_setting * total + *match.of_pattern});
    }
  }
  return group;
}

} // namespace

std::string_view file_of_match(std::string_view line) {
  return match_in(line).value_or(Match()).path;
}

std::optional<Grouped> group_matches(Lines lines, std::span<const Subject> subjects) {
  const std::vector<std::string> terms = terms_of(subjects);
  Grouped grouped{.noun = "file"};
  std::vector<std::vector<Match>> files;
  std::unordered_map<std::string_view, size_t> places;
  std::unordered_map<std::string, size_t> settings;
  std::unordered_map<std::string, size_t> patterns;
  size_t counts = 0;
  for (const std::string_view line : lines) {
    std::optional<Match> match = match_in(line);
    // The lines of a log are judged as a log, whichever command found them.
    if (match && !is_log_file(match->path) && without_timestamp(match->text) == match->text) {
      match->text = text::trim(match->text);
      match->spots = spots_in(match->text, terms);
      match->of_setting = &++settings[setting_of(*match)];
      match->of_pattern = &++patterns[pattern_of(match->text)];
      counts += is_count(*match) ? 1U : 0U;
      const auto [known, is_new] = places.try_emplace(match->path, files.size());
      (is_new ? files.emplace_back() : files[known->second]).push_back(std::move(*match));
    } else if (!match && is_context(line)) {
      grouped.context_lines += line == "--" ? 0 : 1;
    } else {
      grouped.strays.push_back(line);
    }
  }
  if (files.empty() || grouped.strays.size() > lines.size() / 2 || counts > lines.size() / 2) {
    return std::nullopt;
  }
  for (const std::vector<Match>& matches : files) {
    grouped.groups.push_back(group_of(matches, lines.size()));
  }
  return grouped;
}

} // namespace wolf::output
