// A line of the file is a cut's id, a space, and its marks in order.
#include "modules/output/marks.hpp"

#include "util/platform/descriptors.hpp"
#include "util/platform/entries.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <ranges>

namespace wolf::output {
namespace {

constexpr size_t mark_length = 8;

std::string marks_folder(const Host& host) { return host.notes().locate("state/private/cuts"); }

std::string name_of(std::string_view agent, std::string_view session) {
  return text::content_hash(text::format("{} {}", agent, session));
}

void remove_those_without_log(const Host& host, const std::string& folder) {
  std::set<std::string> logged;
  for (const SessionInfo& each : host.session().list()) {
    logged.insert(name_of(each.agent, each.session));
  }
  for (const platform::FolderEntry& file : platform::list_folder(folder)) {
    if (!logged.contains(file.name)) {
      platform::try_remove_file(platform::join_path(folder, file.name));
    }
  }
}

// Both are in order, and either may be far the longer, so each skips ahead to the other.
bool shares_mark(std::string_view joined, const Marks& marks) {
  const auto mark_at = [&](size_t at) { return joined.substr(at * mark_length, mark_length); };
  const auto places = std::views::iota(size_t{0}, joined.size() / mark_length);
  for (auto place = places.begin(); place != places.end();) {
    const auto next = marks.lower_bound(mark_at(*place));
    if (next == marks.end() || *next == mark_at(*place)) {
      return next != marks.end();
    }
    place = std::ranges::lower_bound(place, places.end(), std::string_view(*next), {}, mark_at);
  }
  return false;
}

} // namespace

std::string mark_of(std::string_view text) {
  return text::content_hash(text).substr(0, mark_length);
}

void keep_marks(const Host& host, const Event& event, std::string_view cut, const Marks& marks) {
  const std::string folder = marks_folder(host);
  const std::string path = platform::join_path(folder, name_of(event.agent, event.session));
  if (!platform::is_file(path) && platform::try_make_private_folders(folder)) {
    remove_those_without_log(host, folder);
  }
  const platform::Descriptor file = platform::open_log(path);
  // The line feed comes first, so that a line that a kill has torn ends there.
  if (!file ||
      !platform::write_all(file.number(), text::format("\n{} {}", cut, text::join(marks, "")))) {
    platform::fail("write", path);
  }
}

KeptMarks::KeptMarks(const Host& host, const Event& event)
    : lines_(platform::read_file(
                 platform::join_path(marks_folder(host), name_of(event.agent, event.session)))
                 .value_or("")) {}

std::set<std::string_view> KeptMarks::cuts_with(const Marks& marks) const {
  std::set<std::string_view> cuts;
  for (const std::string_view line : text::split(lines_, '\n')) {
    if (const size_t space = line.find(' ');
        space != line.npos && shares_mark(line.substr(space + 1), marks)) {
      cuts.insert(line.substr(0, space));
    }
  }
  return cuts;
}

} // namespace wolf::output
