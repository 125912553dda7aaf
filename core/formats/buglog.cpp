#include "formats/buglog.hpp"

#include "formats/citation.hpp"
#include "formats/format_version.hpp"
#include "util/json/splice.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace wolf::knowledge {
namespace {

[[noreturn]] void fail(std::string_view file, std::string_view cause) {
  throw Error(text::format(
      ".wolf/{} is damaged ({}). Run `openwolf doctor --repair`, or restore it from git.", file,
      cause));
}

Json root_of(std::string_view json, std::string_view file) {
  if (text::is_utf16(json)) {
    throw Error(text::format(".wolf/{} {}; save it as UTF-8.", file, text::utf16_fault));
  }
  try {
    return Json::parse(text::valid_utf8(text::without_bom(json)));
  } catch (const Error& error) {
    fail(file, error.what());
  }
}

Json records_of(const Json& log, std::string_view file) {
  if (!log.is_array() && !log["bugs"].is_array()) {
    fail(file, "it holds no \"bugs\" list");
  }
  return log.is_array() ? log : log["bugs"];
}

std::vector<std::string> one_or_many(const Json& value) {
  return value.is_string() ? std::vector{value.string()} : value.strings();
}

std::string first_of(const Json& record, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (!record[key].view().empty()) {
      return record[key].string();
    }
  }
  return {};
}

int64_t number_in(const Json& field) {
  const std::string_view digits = text::trim(field.view());
  int64_t number = field.integer();
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

Bug read_bug(const Json& record, const Redact& redact) {
  const std::string tags = text::join(one_or_many(record["tags"]), " ");
  std::vector<std::string> fields;
  for (const std::string_view key : {"id", "error_message", "root_cause", "fix"}) {
    fields.push_back(text::one_line(field_text(record[key])));
  }
  std::vector<std::string> all = fields;
  std::ranges::move(one_or_many(record["tags"]), std::back_inserter(all));
  const size_t first_file = all.size();
  for (const std::string_view key : {"file", "files"}) {
    std::ranges::move(one_or_many(record[key]), std::back_inserter(all));
  }
  const std::vector<std::string> visible = redacted_together(all, redact);
  const size_t first_tag = fields.size();
  fields.push_back(tags);
  std::erase(fields, "");

  Bug bug{.citation = citation_id(Origin::buglog, redact(text::join(fields, " — "))),
          .id = text::one_line(visible[0]),
          .time = first_of(record, {"last_seen", "timestamp", "logged_at", "date"}),
          .message = text::one_line(visible[1]),
          .cause = text::one_line(visible[2]),
          .fix = text::one_line(visible[3]),
          .files = {},
          .guessed = text::contains(tags, "auto-detected"),
          .line = number_in(record["line"]),
          .occurrences = std::max<int64_t>(number_in(record["occurrences"]), 1),
          .first_time = first_of(record, {"timestamp", "logged_at", "date"})};
  for (size_t at = first_tag; at < visible.size(); ++at) {
    if (const std::string_view value = text::trim(visible[at]); !value.empty()) {
      (at < first_file ? bug.tags : bug.files).emplace_back(value);
    }
  }
  return bug;
}

} // namespace

std::vector<std::string> redacted_together(const std::vector<std::string>& fields,
                                           const Redact& redact) {
  // The filter keeps line breaks, so each field has as many lines after it as before.
  const std::string filtered = redact(text::join(fields, "\n"));
  const std::vector<std::string_view> lines = text::split(filtered, '\n');
  std::vector<std::string> visible;
  size_t at = 0;
  for (const std::string& field : fields) {
    std::string& own = visible.emplace_back();
    const size_t first = at;
    const size_t end = first + 1 + static_cast<size_t>(std::ranges::count(field, '\n'));
    for (; at < std::min(end, lines.size()); ++at) {
      own.append(at == first ? "" : "\n").append(lines[at]);
    }
    // Behind a fence that an earlier field left open, a tag has passed for a mention.
    if (first > 0 && own.find('<') != own.npos) {
      own = redact(own);
    }
  }
  return visible;
}

std::string field_text(const Json& field) {
  return field.is_number() ? field.dump() : text::join(one_or_many(field), "; ");
}

void drop_those_in(const std::vector<Bug>& log, std::vector<Bug>& archived) {
  std::set<std::string> present;
  for (const Bug& bug : log) {
    present.insert(bug.citation + bug.first_time);
  }
  std::erase_if(archived,
                [&](const Bug& bug) { return present.contains(bug.citation + bug.first_time); });
}

std::vector<Bug> read_buglog(std::string_view json, const Redact& redact, std::string_view file) {
  std::vector<Bug> bugs;
  const Json records = records_of(root_of(json, file), file);
  for (size_t index = 0; index < records.size(); ++index) {
    if (const Json record = records.at(index); record.is_object()) {
      bugs.push_back(read_bug(record, redact));
      bugs.back().index = index;
    }
  }
  return bugs;
}

void require_buglog(std::string_view json, std::string_view file) {
  const Json log = root_of(json, file);
  require_known_version(log, text::format(".wolf/{}", file));
  records_of(log, file);
}

std::string record_list_of(const std::vector<std::string>& records, std::string_view model) {
  const std::vector<jsonc::Item> items = jsonc::items_of(model);
  if (records.empty() || items.empty()) {
    return "[" + text::join(records, ",") + "]";
  }
  const std::string gap(model.data() + 1, items.front().value.data());
  const std::string_view last = items.back().value;
  return text::format("[{}{}{}", gap, text::join(records, "," + gap),
                      std::string_view(last.data() + last.size(), model.data() + model.size()));
}

std::string_view record_list_in(std::string_view json) {
  const std::string_view root = text::trim(text::without_bom(json));
  std::string_view list = root;
  for (const jsonc::Item& member :
       root.starts_with('{') ? jsonc::items_of(root) : std::vector<jsonc::Item>()) {
    list = member.key == "bugs" ? member.value : list;
  }
  if (!list.starts_with('[')) {
    fail(buglog_file, "it holds no \"bugs\" list");
  }
  return list;
}

} // namespace wolf::knowledge
