#include "modules/session/activity/log.hpp"

#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "formats/private_tags.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::activity {
namespace {

constexpr size_t command_characters = 200;

} // namespace

std::string_view Log::file() const {
  return may_write(host_, knowledge::activity_file, {.derived = true})
             ? knowledge::activity_file
             : knowledge::hidden_activity_file;
}

std::string appended(std::string_view log, const std::vector<std::string>& lines,
                     size_t max_bytes) {
  const std::string_view line_end = text::line_end_of(log);
  std::string grown(log);
  if (!text::without_bom(log).empty() && !log.ends_with('\n')) {
    grown += line_end;
  }
  for (const std::string& line : lines) {
    grown.append(line).append(line_end);
  }
  if (grown.size() > max_bytes) {
    grown.erase(0, grown.find('\n', grown.size() - max_bytes - 1) + 1);
  }
  return grown;
}

void Log::add(std::string_view command, bool failed) const {
  // Filtered before the cut, which could leave half a secret that is no longer known for one.
  const std::string whole = text::one_line(host_.redact(command, text::kind_to_keep(command)));
  const std::string shown = text::shortened(whole, command_characters);
  if (shown.empty()) {
    return;
  }
  try {
    write({platform::local_time(platform::now_ms(), "%H:%M") + "  " + text::valid_utf8(shown) +
           (failed ? "  → error" : "")});
  } catch (const Error&) {
    // The line waits. If the cause lasts, catch_up reports it when the turn ends.
  }
}

void Log::catch_up() const {
  if (!waiting().empty()) {
    write({});
  }
}

std::vector<std::string> Log::latest(size_t count) const {
  const std::string log =
      text::normalised(platform::read_file(host_.notes().locate(file())).value_or(""));
  const std::vector<std::string_view> lines = text::lines(log);
  std::vector<std::string> newest;
  std::set<std::string_view> seen;
  for (auto line = lines.rbegin(); line != lines.rend() && newest.size() < count; ++line) {
    // After its time.
    const std::string_view run = line->substr(std::min(line->find("  "), line->size()));
    if (!text::trim(*line).empty() && (run.empty() || seen.insert(run).second)) {
      newest.push_back(host_.redact(text::trim(*line), text::kind_to_keep(*line)));
    }
  }
  return newest;
}

std::vector<Logged<Waiting>> Log::waiting() const {
  const auto taken = find_last<Taken>(host_.session());
  return find_all<Waiting>(host_.session(), {.after = taken ? taken->data.position : 0});
}

void Log::write(std::vector<std::string> lines) const {
  const auto max_bytes = static_cast<size_t>(host_.config()["log_max_bytes"].integer());
  // Waiting lines are taken under the file's lock, so no two hooks take the same one.
  const auto editor = [&](std::optional<std::string_view> log) {
    if (const auto records = waiting(); !records.empty()) {
      append(host_.session(), "", Taken{.position = records.back().position});
      const auto own = static_cast<ptrdiff_t>(lines.size());
      for (const auto& record : records) {
        lines.insert(lines.end() - own, record.data.line);
      }
    }
    return std::optional(appended(log.value_or(""), lines, max_bytes));
  };
  try {
    host_.notes().edit(file(), editor, {.verbatim = true, .derived = true});
  } catch (const Error&) {
    for (const std::string& line : lines) {
      append(host_.session(), "", Waiting{.line = line}, TextKind::output);
    }
    throw;
  }
}

} // namespace wolf::activity
