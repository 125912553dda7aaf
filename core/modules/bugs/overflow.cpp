#include "modules/bugs/log.hpp"

#include "contracts/host.hpp"
#include "formats/salvage.hpp"
#include "modules/bugs/records.hpp"
#include "util/json/splice.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::bugs {
namespace {

using knowledge::Bug;

std::vector<std::string> record_texts(std::string_view log) {
  std::vector<std::string> texts;
  for (const jsonc::Item& item : jsonc::items_of(knowledge::record_list_in(log))) {
    texts.emplace_back(item.value);
  }
  return texts;
}

std::string with_records(std::string_view log, const std::vector<std::string>& records,
                         std::string_view model) {
  return jsonc::spliced(log, knowledge::record_list_in(log),
                        knowledge::record_list_of(records, model));
}

// A record that is there already came before a crash, which left it in the log too.
void archive(const Host& host, const std::vector<std::string>& records, std::string_view log) {
  const std::string fresh = text::replace_all(empty_log, "\n", text::line_end_of(log));
  host.notes().edit(
      knowledge::buglog_archive_file,
      [&](std::optional<std::string_view> current) {
        const std::string_view bytes = current.value_or(fresh);
        knowledge::require_buglog(bytes, knowledge::buglog_archive_file);
        std::vector<std::string> all = record_texts(bytes);
        const std::set<std::string> known(all.begin(), all.end());
        std::ranges::copy_if(records, std::back_inserter(all),
                             [&](const std::string& record) { return !known.contains(record); });
        return std::optional(with_records(bytes, all, knowledge::record_list_in(log)));
      },
      {.verbatim = true});
}

std::set<size_t> places_beyond(size_t cap, std::string_view log) {
  // Only times and tags are looked at, and no text leaves.
  std::vector<Bug> bugs =
      knowledge::read_buglog(log, [](std::string_view /*text*/) { return std::string(); });
  std::ranges::stable_sort(bugs, {}, [](const Bug& bug) {
    return std::pair<bool, std::string_view>(!bug.guessed, bug.time);
  });
  std::set<size_t> places;
  for (size_t at = 0; at + cap < bugs.size(); ++at) {
    places.insert(bugs[at].index);
  }
  return places;
}

// A damaged log is left alone; `status` names it.
bool is_over(size_t cap, std::string_view log) {
  return static_cast<size_t>(
             std::ranges::count(log.substr(std::min(log.find('['), log.size())), '{')) > cap &&
         knowledge::sound_buglog(log, knowledge::buglog_file).damage.empty() &&
         record_texts(log).size() > cap;
}

} // namespace

retention::Trim::Reply trim_log(const Host& host, const retention::Trim::Request& request) {
  const auto cap = static_cast<size_t>(request.limits.buglog_max_entries);
  retention::Trim::Reply result;
  if (!is_over(cap,
               platform::read_text(host.notes().locate(knowledge::buglog_file)).value_or("")) ||
      !may_write(host, knowledge::buglog_file) ||
      !may_write(host, knowledge::buglog_archive_file)) {
    return result;
  }
  const auto trim = [&](std::optional<std::string_view> current) -> std::optional<std::string> {
    const std::string_view log = current.value_or(empty_log);
    const std::set<size_t> places = places_beyond(cap, log);
    std::vector<std::string> kept;
    std::vector<std::string> moved;
    for (std::string& record : record_texts(log)) {
      (places.contains(kept.size() + moved.size()) ? moved : kept).push_back(std::move(record));
    }
    if (moved.empty()) {
      return std::nullopt;
    }
    result.actions = {text::format("move {} to {}", text::counted(std::ssize(moved), "bug"),
                                   knowledge::buglog_archive_file)};
    result.archived = {{.note = std::string(knowledge::buglog_file),
                        .archive = std::string(knowledge::buglog_archive_file)}};
    if (request.dry_run) {
      return std::nullopt;
    }
    archive(host, moved, log);
    return with_records(log, kept, knowledge::record_list_in(log));
  };
  host.notes().edit(knowledge::buglog_file, trim, {.verbatim = true});
  return result;
}

} // namespace wolf::bugs
