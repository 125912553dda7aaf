// The output of grep and its kin, by file.
#include "lib/platform/paths.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "modules/output/groups.hpp"

#include <algorithm>
#include <unordered_map>

namespace wolf::output {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr size_t most_numbers = 3;

struct Match {
  std::string_view path;
  std::string_view number; // With its colon; empty if the search gave none.
  std::string_view text;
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

// One file's matches. A text that comes again is counted where it first stood.
class FileMatches {
public:
  explicit FileMatches(std::string_view path) : path_(path) {}

  void add(const Match& match) {
    const auto [known, is_new] = places_.try_emplace(text::trim(match.text), distinct_.size());
    if (is_new) {
      distinct_.emplace_back(match, 0);
    }
    ++distinct_[known->second].second;
    if (++total_ <= most_numbers && !match.number.empty()) {
      numbers_.append(total_ == 1 ? " at " : ", ").append(match.number, 0, match.number.size() - 1);
    }
  }

  Group group() const {
    Group result{std::string(path_), text::format("({})", total_)};
    result.brief = numbers_ + (!numbers_.empty() && total_ > most_numbers ? ", …" : "");
    for (const auto& [match, count] : distinct_) {
      result.items.push_back(std::string(match.number) + clipped(text::trim(match.text)) +
                             (count > 1 ? text::format(" [{} times]", count) : ""));
    }
    return result;
  }

private:
  std::string_view path_;
  std::vector<std::pair<Match, size_t>> distinct_;
  std::unordered_map<std::string_view, size_t> places_;
  size_t total_ = 0;
  std::string numbers_; // Of the first lines.
};

} // namespace

std::optional<Grouped> group_matches(Lines lines) {
  Grouped grouped{.noun = "file"};
  std::vector<FileMatches> files;
  std::unordered_map<std::string_view, size_t> places;
  size_t strays = 0;
  size_t counts = 0;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (const std::optional<Match> match = match_in(lines[index])) {
      const auto [known, is_new] = places.try_emplace(match->path, files.size());
      (is_new ? files.emplace_back(match->path) : files[known->second]).add(*match);
      counts += is_count(*match) ? 1U : 0U;
      if (is_log_file(match->path) ? speaks_of_trouble(match->text) : is_diagnostic(match->text)) {
        grouped.vital.push_back(clipped_trouble(lines[index]));
      }
    } else if (!is_context(lines[index])) {
      grouped.add_stray(lines[index], index);
      ++strays;
    }
  }
  if (files.empty() || strays > lines.size() / 4 || counts > lines.size() / 2) {
    return std::nullopt;
  }
  std::ranges::transform(files, std::back_inserter(grouped.groups), &FileMatches::group);
  return grouped;
}

} // namespace wolf::output
