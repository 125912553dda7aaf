#include "modules/bugs/log.hpp"

#include "lib/platform/clock.hpp"
#include "lib/platform/files.hpp"
#include "lib/platform/paths.hpp"
#include "lib/platform/random.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "lib/text/utf8.hpp"
#include "modules/bugs/records.hpp"

namespace wolf::bugs {
namespace {

constexpr std::string_view waiting_file = "state/bugs-waiting.jsonl";
constexpr std::string_view set_aside_file = "state/bugs-unreadable.txt";
constexpr size_t longest_field = 20'000;

std::string field_of(const Host& host, std::string_view typed) {
  if (typed.size() > longest_field) {
    throw Error(text::format("a field of a bug may hold {} bytes, and one has {}; shorten it",
                             text::grouped(longest_field), text::grouped(std::ssize(typed))));
  }
  return std::string(text::trim(text::valid_utf8(host.redact(text::normalised(typed)))));
}

Json tags_of(const Host& host, const Json& typed) {
  Json tags = Json::array();
  const std::string all = typed.is_array() ? text::join(typed.strings(), ",") : typed.string();
  const std::string visible = field_of(host, all);
  for (const std::string_view tag : text::split(visible, ',')) {
    if (!text::trim(tag).empty()) {
      tags.push(text::trim(tag));
    }
  }
  return tags;
}

Json report_from(const Host& host, const Json& arguments) {
  const std::string message = field_of(host, arguments["message"].view());
  if (message.empty()) {
    throw Error("the bug has no message that can be stored; say what went wrong");
  }
  const std::string file = field_of(host, arguments["file"].view());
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
  return report.set("root_cause", field_of(host, arguments["root_cause"].view()))
      .set("fix", field_of(host, arguments["fix"].view()))
      .set("tags", tags_of(host, arguments["tags"]))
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
  if (platform::read_file_start(host.notes().locate(waiting_file), 1).value_or("").empty()) {
    return;
  }
  host.notes().edit(waiting_file,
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
      append_line(host, waiting_file, report.set("waited", true).dump());
    }
    return {Json::object({{"id", nullptr}, {"waiting", !dry_run}, {"error", damage}}),
            text::format("{}\nThis bug {} in .wolf/{}, and is entered once the log is sound.",
                         damage, dry_run ? "would wait" : "waits", waiting_file),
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

Result status(const Host& host) {
  const std::string waiting = platform::read_file(host.notes().locate(waiting_file)).value_or("");
  Json problems = Json::array();
  if (const int64_t count = std::ssize(filled_lines(waiting)); count > 0) {
    problems.push(text::format(
        ".wolf/{} holds {} that .wolf/{} could not take. Once that file is sound, the next "
        "session or `openwolf bug` command enters them.",
        waiting_file, text::counted(count, "bug"), knowledge::buglog_file));
  }
  return {Json::object({{"problems", problems}})};
}

} // namespace wolf::bugs
