#include "modules/output/again.hpp"

#include "contracts/usage.hpp"
#include "formats/shown_tokens.hpp"
#include "modules/output/groups.hpp"
#include "modules/output/marks.hpp"
#include "modules/output/originals.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

namespace wolf::output {
namespace {

// Each later command reads a cut's marks, so not all lines get one.
constexpr size_t most_marks = 400;
constexpr size_t most_files = 200;
constexpr size_t longest_compared = 64'000;

// The end of a line, which stays the same whether or not a command puts a path or a number before
// it. Empty if it is too short to be known again.
std::string_view telling_part(std::string_view line) {
  constexpr size_t shortest = 8;
  constexpr size_t longest = 64;
  const std::string_view file = file_of_match(line);
  line.remove_prefix(file.empty() ? 0 : file.size() + 1);
  const size_t number_end = line.find_first_not_of(" 0123456789");
  if (number_end != line.npos && (line[number_end] == ':' || line[number_end] == '\t')) {
    line.remove_prefix(number_end + 1);
  }
  line = text::trim(line);
  line.remove_prefix(text::contains(line, " ") ? 0 : line.rfind('/') + 1);
  return line.size() < shortest ? "" : line.substr(line.size() - std::min(line.size(), longest));
}

std::vector<Subject> subjects_in(const Event& event) {
  return event.kind == EventKind::after_search
             ? std::vector<Subject>{{Kind::search, std::string(event.text)}}
             : subjects_of(event.command);
}

Marks marks_of(const std::vector<Subject>& subjects) {
  Marks marks;
  for (const auto& [kind, word] : subjects) {
    marks.insert(mark_of(text::format("{} {}", static_cast<int>(kind), word)));
  }
  return marks;
}

// The ledger compares the ends of paths.
std::string_view without_dots(std::string_view path) {
  while (path.starts_with("./") || path.starts_with("../")) {
    path.remove_prefix(path.find('/') + 1);
  }
  return path;
}

void append_fetch(const Host& host, const Logged<usage::Cut>& cut, int64_t tokens) {
  append(host.session(), cut.data.call,
         usage::Fetched{.tokens = tokens, .cut = cut.key, .again = true});
}

} // namespace

void record_cut(const Host& host, const Event& event, const Cut& cut, bool asks_again) {
  const std::vector<Subject> subjects = subjects_in(event);
  std::set<std::string_view> files;
  for (const auto& [kind, word] : subjects) {
    if (kind == Kind::log) {
      files.insert(without_dots(word));
    }
  }
  const std::vector<std::string_view> lines = text::lines(cut.original);
  Marks marks = marks_of(subjects);
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view file =
        files.size() < most_files ? without_dots(file_of_match(lines[at])) : "";
    const bool is_new_file = !file.empty() && !files.contains(file);
    const bool is_sampled = at % (lines.size() / (most_marks + 1) + 1) == 0;
    const std::string_view part = is_new_file || is_sampled ? telling_part(lines[at]) : "";
    if (!part.empty() && !text::contains(cut.shown, part)) {
      marks.insert(mark_of(part));
      if (is_new_file) {
        files.insert(file);
      }
    }
  }
  // A search of one file does not print its name.
  if (files.empty() && event.files.size() == 1) {
    files.insert(event.files.front().path);
  }
  keep_marks(host, event, cut.id, marks);
  append(host.session(), cut.id,
         usage::Cut{.call = std::string(event.call_id),
                    .files = std::vector<std::string>(files.begin(), files.end()),
                    .again = asks_again},
         TextKind::code);
}

void record_fetch(const Host& host, const Event& event, const std::vector<std::string>& ids) {
  const int64_t share = shown_tokens(event, event.output) / std::ssize(ids);
  for (const std::string& id : ids) {
    if (const auto cut = find_last<usage::Cut>(host.session(), {.key = id})) {
      append_fetch(host, *cut, share);
    } else if (find_original(host, id)) {
      // Another session's cut has no call in this log, so its id stands for one.
      append(host.session(), id, usage::Fetched{.tokens = share});
    }
  }
}

bool record_asking_again(const Host& host, const Event& event, std::string_view shown) {
  const KeptMarks kept(host, event);
  if (kept.empty()) {
    return false;
  }
  Marks marks = marks_of(subjects_in(event));
  const std::string plain = without_colours(event.output.substr(0, longest_compared));
  for (const std::string_view line : text::lines(plain)) {
    marks.insert(mark_of(telling_part(line)));
  }
  std::vector<Logged<usage::Cut>> undone;
  for (const std::string_view id : kept.cuts_with(marks)) {
    std::ranges::move(find_all<usage::Cut>(host.session(), {.key = id}),
                      std::back_inserter(undone));
  }
  std::ranges::sort(undone, std::greater(), &Logged<usage::Cut>::position);
  // The call's tokens are charged once, to the newest cut that it undoes.
  for (const auto& cut : undone) {
    append_fetch(host, cut, &cut == &undone.front() ? shown_tokens(event, shown) : 0);
  }
  return !undone.empty();
}

} // namespace wolf::output
