#include "modules/bugs/records.hpp"

#include "formats/citation.hpp"
#include "modules/bugs/lookup.hpp"
#include "util/json/splice.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace wolf::bugs {
namespace {

using knowledge::Bug;

// Lines, columns and ports move. Other numbers tell two errors apart: "status 404", "TS2345".
std::string without_places(std::string_view message) {
  std::string kept;
  for (const char c : message) {
    const auto precedes = [&](std::string_view mark) { return kept.ends_with(mark); };
    if (!text::is_digit(c) ||
        std::ranges::none_of(std::array{":", "line ", "column ", "port "}, precedes)) {
      kept += c;
    }
  }
  return kept;
}

std::string without_digits(std::string text) {
  std::erase_if(text, text::is_digit);
  return text;
}

bool is_repeat_of(const Bug& bug, const Json& report) {
  const std::string known = knowledge::folded(bug.message);
  const std::string message = knowledge::folded(report["error_message"].view());
  const std::string fix = text::one_line(report["fix"].view());
  const std::string_view file = report["file"].view();
  const bool other_fix = !bug.fix.empty() && !fix.empty() && bug.fix != fix;
  const bool other_file =
      !bug.files.empty() && !file.empty() && std::ranges::count(bug.files, file) == 0;
  if (known == message) {
    return !(other_file && other_fix);
  }
  return !other_file && !other_fix &&
         (without_places(known) == without_places(message) ||
          (!fix.empty() && fix == bug.fix && without_digits(known) == without_digits(message)));
}

int64_t next_number(const std::vector<Bug>& bugs, const Json& log) {
  constexpr std::string_view prefix = "bug-";
  int64_t next = std::max<int64_t>(log["next_id"].integer(), 1);
  for (const Bug& bug : bugs) {
    int32_t number = 0;
    if (bug.id.starts_with(prefix)) {
      std::from_chars(bug.id.data() + prefix.size(), bug.id.data() + bug.id.size(), number);
    }
    next = std::max(next, int64_t{number} + 1);
  }
  return next;
}

Json listed(const Json& value) {
  return value.is_array() ? value : value.view().empty() ? Json::array() : Json::array({value});
}

Json united(const Json& known, const Json& added) {
  Json all = listed(known);
  for (const Json& item : listed(added).items()) {
    if (std::ranges::count(all.items(), item) == 0) {
      all.push(item);
    }
  }
  return all;
}

// The members that a repeat changes. An earlier cause or fix moves aside, and is never dropped.
Json changes_to(const Json& record, const Bug& bug, const Json& report) {
  Json changes =
      Json::object({{"occurrences", bug.occurrences + 1}, {"last_seen", report["last_seen"]}});
  Json earlier;
  for (const std::string_view key : {"root_cause", "fix"}) {
    if (!report[key].view().empty() && report[key] != record[key]) {
      changes.set(key, report[key]);
      if (record[key].is_string() ? !record[key].view().empty() : !record[key].is_null()) {
        earlier.set(key, record[key]);
      }
    }
  }
  if (!earlier.is_null()) {
    changes.set("earlier", listed(record["earlier"]).push(earlier));
  }
  if (const Json file = report["file"];
      !file.view().empty() && std::ranges::count(bug.files, file.view()) == 0) {
    bug.files.empty() ? changes.set("file", file)
                      : changes.set("files", united(record["files"], file));
  }
  if (const Json tags = united(record["tags"], report["tags"]); tags != listed(record["tags"])) {
    changes.set("tags", tags);
  }
  return changes;
}

Entered repeated(std::string_view log, const Bug& bug, const Json& report) {
  const std::string id = name_of(bug);
  const std::string_view old = jsonc::items_of(knowledge::record_list_in(log)).at(bug.index).value;
  const Json record = Json::parse(text::valid_utf8(old));
  if (record["last_report"] == report["id"]) {
    return {std::string(log), id, bug.occurrences};
  }
  Json changes = changes_to(record, bug, report);
  if (report["waited"].boolean()) {
    changes.set("last_report", report["id"]);
  }
  std::string edited(old);
  for (const auto& [key, value] : changes.members()) {
    edited = jsonc::with_member(edited, key, value, text::line_end_of(log));
  }
  return {jsonc::spliced(log, old, edited), id, bug.occurrences + 1};
}

Entered added(std::string_view log, const std::vector<Bug>& bugs, Json record) {
  const Json root = Json::parse(text::valid_utf8(log));
  const int64_t number = next_number(bugs, root);
  const std::string id = text::format("bug-{:03}-{}", number, record["id"].view());
  record.set("id", id).erase("waited");
  const std::string line_end(text::line_end_of(log));
  const std::string_view list = knowledge::record_list_in(log);
  // An empty list on the line of its key has no line of its own to take the indentation from.
  const std::string open_list = list == "[]" && root.is_object() ? "[" + line_end + "  ]" : "";
  std::string edited = jsonc::spliced(
      log, list, jsonc::with_item(open_list.empty() ? list : open_list, record, line_end));
  if (root.has("next_id")) {
    const std::string_view object = text::trim(text::without_bom(edited));
    edited =
        jsonc::spliced(edited, object, jsonc::with_member(object, "next_id", number + 1, line_end));
  }
  return {edited, id};
}

} // namespace

Entered enter(std::string_view log, const Json& report, const knowledge::Redact& redact) {
  knowledge::require_buglog(log);
  const std::vector<Bug> bugs = knowledge::read_buglog(log, redact);
  const auto known = std::ranges::find_if(
      bugs, [&](const Bug& bug) { return !bug.guessed && is_repeat_of(bug, report); });
  if (known == bugs.end()) {
    return added(log, bugs, report);
  }
  return known->id.ends_with("-" + report["id"].string())
             ? Entered{std::string(log), known->id, known->occurrences}
             : repeated(log, *known, report);
}

} // namespace wolf::bugs
