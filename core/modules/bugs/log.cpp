#include "modules/bugs/log.hpp"

#include "contracts/host.hpp"
#include "formats/names.hpp"
#include "formats/private_tags.hpp"
#include "modules/bugs/records.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/random.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <array>

namespace wolf::bugs {
namespace {

constexpr std::string_view set_aside_file = "state/bugs-unreadable.txt";
constexpr size_t longest_field = 20'000;

// Apple's logs print a bare <private> for each value that they leave out. People who mean a block
// close it, or write their text right after the tag.
bool quotes_log(const std::vector<std::string>& fields) {
  constexpr std::string_view tag = "<private>";
  const std::string message = text::lower(fields.front());
  for (size_t at = message.find(tag); at != message.npos; at = message.find(tag, at + 1)) {
    const char next = message[at + tag.size()];
    if (text::is_word(next) || static_cast<unsigned char>(next) > 127) {
      return false;
    }
  }
  return !text::contains(text::lower(text::join(fields, " ")), "</private");
}

// The message, cause, fix, tags and file, filtered.
std::array<std::string, 5> fields_of(const Host& host, const Json& arguments) {
  std::vector<std::string> typed;
  for (const std::string_view name : {"message", "root_cause", "fix", "tags", "file"}) {
    const Json value = arguments[name];
    const std::string field = value.is_array() ? text::join(value.strings(), ",") : value.string();
    if (field.size() > longest_field) {
      throw Error(text::format("a field of a bug may hold {} bytes, and one has {}; shorten it",
                               text::grouped(longest_field), text::grouped(std::ssize(field))));
    }
    typed.push_back(text::valid_utf8(text::normalised(field)));
  }
  if (quotes_log(typed)) {
    typed.front() = text::with_tags_quoted(typed.front());
  }
  const std::vector<std::string> visible =
      knowledge::redacted_together(typed, [&](std::string_view text) { return host.redact(text); });
  std::array<std::string, 5> fields;
  std::ranges::transform(visible, fields.begin(), text::trim);
  return fields;
}

Json tags_in(std::string_view typed) {
  Json tags = Json::array();
  for (const std::string_view tag : text::split(typed, ',')) {
    if (!text::trim(tag).empty()) {
      tags.push(text::trim(tag));
    }
  }
  return tags;
}

Json report_from(const Host& host, const Json& arguments) {
  const auto [message, cause, fix, tags, file] = fields_of(host, arguments);
  if (message.empty()) {
    throw Error("the bug has no message that can be stored; say what went wrong");
  }
  const std::string now = platform::iso_time(platform::now_ms());
  Json report =
      Json::object({{"id", platform::random_hex(6)},
                    {"timestamp", now},
                    {"error_message", message},
                    {"file", platform::relative_to(host.project_root(), file).value_or(file)}});
  if (!arguments["line"].is_null()) {
    if (arguments["line"].integer() < 1) {
      throw Error("--line must be 1 or more");
    }
    report.set("line", arguments["line"]);
  }
  return report.set("root_cause", cause)
      .set("fix", fix)
      .set("tags", tags_in(tags))
      .set("related_bugs", Json::array())
      .set("occurrences", 1)
      .set("last_seen", now);
}

struct Attempt {
  Entered entered;
  std::string damage; // Why the log cannot take the report.
};

Attempt try_to_enter(const Host& host, const Json& report, bool dry_run) {
  Attempt attempt;
  const auto redact = [&](std::string_view text) { return host.redact(text); };
  host.notes().edit(knowledge::buglog_file,
                    [&](std::optional<std::string_view> current) -> std::optional<std::string> {
                      try {
                        attempt.entered = enter(current.value_or(empty_log), report, redact);
                      } catch (const Error& error) {
                        attempt.damage = error.what();
                        return std::nullopt;
                      }
                      return dry_run ? std::nullopt : std::optional(attempt.entered.log);
                    },
                    {.verbatim = true});
  return attempt;
}

void append_line(const Host& host, std::string_view file, std::string_view line) {
  host.notes().edit(file,
                    [&](std::optional<std::string_view> current) {
                      return std::optional(
                          text::format("{}\n{}\n", text::trim_end(current.value_or("")), line));
                    },
                    {.verbatim = true});
}

// Null for a line that is no report.
Json report_in(std::string_view line) {
  try {
    const Json report = Json::parse(line);
    return report["id"].view().empty() || report["error_message"].view().empty() ? Json() : report;
  } catch (const Error&) {
    return {};
  }
}

std::vector<std::string_view> filled_lines(std::string_view content) {
  std::vector<std::string_view> lines = text::lines(content);
  std::erase_if(lines, [](std::string_view line) { return text::trim(line).empty(); });
  return lines;
}

} // namespace

void enter_waiting(const Host& host) {
  if (platform::read_file_start(host.notes().locate(knowledge::waiting_bugs_file), 1)
          .value_or("")
          .empty() ||
      !may_write(host, knowledge::buglog_file)) {
    return;
  }
  host.notes().edit(knowledge::waiting_bugs_file,
                    [&](std::optional<std::string_view> current) {
                      std::string left;
                      for (const std::string_view line : filled_lines(current.value_or(""))) {
                        const Json report = report_in(line);
                        if (report.is_null()) {
                          append_line(host, set_aside_file, line);
                        } else if (!left.empty() ||
                                   !try_to_enter(host, report, false).damage.empty()) {
                          left.append(line).append("\n");
                        }
                      }
                      return std::optional(left);
                    },
                    {.verbatim = true});
}

Result log_bug(const Host& host, const Json& arguments) {
  const bool dry_run = arguments["dry_run"].boolean();
  Json report = report_from(host, arguments);
  if (!dry_run) {
    enter_waiting(host);
  }
  const auto [entered, damage] = try_to_enter(host, report, dry_run);
  if (!damage.empty()) {
    if (!dry_run) {
      append_line(host, knowledge::waiting_bugs_file, report.set("waited", true).dump());
    }
    return {
        Json::object({{"id", nullptr}, {"waiting", !dry_run}, {"error", damage}}),
        text::format("{}\nThis bug {} in .wolf/{}, and will be added once the bug log is repaired.",
                     damage, dry_run ? "would wait" : "waits", knowledge::waiting_bugs_file),
        true};
  }
  const bool repeat = entered.occurrences > 1;
  return {Json::object({{"id", entered.id},
                        {"repeat", repeat},
                        {"occurrences", entered.occurrences},
                        {"dry_run", dry_run}}),
          repeat ? text::format("{} a repeat of {}, seen {} times.",
                                dry_run ? "Would log" : "Logged", entered.id, entered.occurrences)
                 : text::format("{} {}.", dry_run ? "Would log" : "Logged", entered.id)};
}

open::Status::Reply status(const Host& host) {
  const std::string waiting =
      platform::read_file(host.notes().locate(knowledge::waiting_bugs_file)).value_or("");
  open::Status::Reply reply;
  if (const int64_t count = std::ssize(filled_lines(waiting)); count > 0) {
    reply.problems.push_back(text::format(
        ".wolf/{} holds {} that .wolf/{} could not take. Once that file is "
        "repaired, the next session or `openwolf bug` command adds them.",
        knowledge::waiting_bugs_file, text::counted(count, "bug"), knowledge::buglog_file));
  }
  return reply;
}

} // namespace wolf::bugs
