#include "modules/upkeep/doctor/repair.hpp"

#include "formats/buglog.hpp"
#include "formats/format_version.hpp"
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "util/json/splice.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf16.hpp"
#include "util/text/utf8.hpp"

#include <set>

namespace wolf::doctor {
namespace {

// The suffix comes from the record, so two teammates who both repair get the same ids.
std::string with_own_ids(std::string_view log, int64_t& renamed) {
  const std::string_view list = knowledge::record_list_in(log);
  std::set<std::string> ids;
  std::string edited;
  const char* done = log.data();
  for (const jsonc::Item& item : jsonc::items_of(list)) {
    const Json record = Json::parse(text::valid_utf8(item.value));
    const std::string written = knowledge::field_text(record["id"]);
    std::string id = written;
    while (!id.empty() && !ids.insert(id).second) {
      id = text::format("{}-{}", written, text::content_hash(id + record.dump()).substr(0, 6));
    }
    if (id != written) {
      ++renamed;
      edited.append(done, item.value.data()).append(jsonc::with_member(item.value, "id", id, ""));
      done = item.value.data() + item.value.size();
    }
  }
  return edited.append(done, log.data() + log.size());
}

std::string cause_of_damage(std::string_view json) {
  try {
    Json::parse(text::valid_utf8(json));
    return "";
  } catch (const Error& error) {
    return knowledge::conflict_in(json) ? "has a merge conflict"
                                        : text::format("does not parse ({})", error.what());
  }
}

void plan_for_bugs(Repair& repair) {
  if (knowledge::is_from_newer_version(knowledge::salvaged_json(repair.before))) {
    repair.fault = "was written by a newer version";
    repair.remedy = "Update openwolf";
    return;
  }
  const auto [json, damage] = knowledge::sound_buglog(repair.before, repair.file);
  int64_t renamed = 0;
  repair.after = with_own_ids(json, renamed);
  if (!damage.empty()) {
    repair.after = text::replace_all(repair.after, "\n", text::line_end_of(repair.before));
    const std::string cause = cause_of_damage(repair.before);
    const auto count = std::ssize(jsonc::items_of(knowledge::record_list_in(json)));
    repair.fault = cause.empty() ? "holds no list of bugs" : cause;
    repair.remedy = "rewrite it with the " + text::counted(count, "record") + " that can be read";
  } else if (renamed > 0) {
    repair.fault = "repeats an id in " + text::counted(renamed, "record");
    repair.remedy = "add a suffix to each repeated id";
  }
}

void plan_for_json(Repair& repair) {
  repair.fault = cause_of_damage(repair.before);
  repair.remedy = "Nothing in it can be read; restore or delete it";
  if (const Json saved = repair.fault.empty() ? Json() : knowledge::salvaged_json(repair.before);
      !saved.empty()) {
    repair.after = text::replace_all(saved.pretty(), "\n", text::line_end_of(repair.before));
    repair.remedy = "rewrite it with what can be read, from our side of any conflict";
  }
}

void plan_for_markdown(Repair& repair) {
  if (std::optional<knowledge::Conflict> conflict = knowledge::conflict_in(repair.before)) {
    repair.fault = "has a merge conflict";
    repair.remedy = "keep both sides";
    repair.after = conflict->both.empty() ? "\n" : std::move(conflict->both);
  }
}

// The first line with a private tag between conflict markers. Nothing tells whether the other side
// holds the same text in other words, and a repair keeps that side or both.
std::optional<size_t> private_line_in_conflict(std::string_view note) {
  bool in_conflict = false;
  size_t number = 0;
  for (const std::string_view line : text::lines(text::without_bom(note))) {
    ++number;
    in_conflict = line.starts_with("<<<<<<<") || (in_conflict && !line.starts_with(">>>>>>>"));
    std::string squeezed = in_conflict ? text::lower(line) : "";
    std::erase_if(squeezed, [](char c) { return c == ' ' || c == '\t' || c == '/'; });
    if (text::contains(squeezed, "<private")) {
      return number;
    }
  }
  return std::nullopt;
}

std::vector<std::string> notes_to_check(const Host& host) {
  std::vector<std::string> names;
  for (const std::string_view folder : {std::string_view(), knowledge::memory_archive_folder}) {
    for (const auto& [name, type] : platform::list_folder(host.notes().locate(folder))) {
      const std::string extension = platform::extension_of(name);
      if (type == platform::FileType::regular && (extension == "json" || extension == "md")) {
        names.push_back(platform::join_path(folder, name));
      }
    }
  }
  return names;
}

} // namespace

std::vector<Repair> needed_repairs(const Host& host) {
  std::vector<Repair> repairs;
  for (const std::string& name : notes_to_check(host)) {
    // An older tool's cache of embeddings can be larger than we read.
    const std::string path = host.notes().locate(name);
    if (platform::file_info(path).value_or(platform::FileInfo()).size >
        platform::default_size_limit) {
      continue;
    }
    Repair repair{name, "", "", platform::read_text(path).value_or(""), ""};
    if (text::is_utf16(repair.before)) {
      repair.fault = text::utf16_fault;
      repair.remedy = "Save it as UTF-8";
    } else if (const auto line = knowledge::conflict_in(repair.before)
                                     ? private_line_in_conflict(repair.before)
                                     : std::nullopt) {
      repair.fault = text::format("has a merge conflict over private text, at line {}", *line);
      repair.remedy = "Resolve it yourself, since the other side may say the same in public";
    } else if (name == knowledge::buglog_file || name == knowledge::buglog_archive_file) {
      plan_for_bugs(repair);
    } else {
      platform::extension_of(name) == "json" ? plan_for_json(repair) : plan_for_markdown(repair);
    }
    if (!repair.fault.empty()) {
      repairs.push_back(std::move(repair));
    }
  }
  return repairs;
}

void apply(const Host& host, const Repair& repair) {
  host.notes().edit(repair.file,
                    [&](std::optional<std::string_view> current) {
                      if (current != repair.before) {
                        throw Error(".wolf/" + repair.file + " changed meanwhile; run this again");
                      }
                      return std::optional(repair.after);
                    },
                    {.verbatim = true});
}

} // namespace wolf::doctor
