#include "modules/rules/cerebrum/retirement.hpp"

#include "formats/citation.hpp"
#include "formats/lineage.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;

constexpr std::string_view empty_archive =
    "# Cerebrum archive\n\n> Entries retired with `openwolf forget`. None of them is in force.\n";

void add_to_archive(const Host& host, const Entry& entry, std::string_view bytes) {
  host.notes().edit(knowledge::cerebrum_archive_file,
                    [&](std::optional<std::string_view> current) {
                      // A new archive takes the entry's line ends.
                      const std::string fresh =
                          text::replace_all(empty_archive, "\n", text::line_end_of(bytes));
                      const EditableFile file(filter_of(host), current.value_or(fresh));
                      return std::optional(file.with_entry(entry.section, bytes));
                    },
                    {.verbatim = true});
}

// After a blank line, or the comments would change the archived entry's id.
std::string succession(const Entry& old, std::string_view new_id, std::string_view bytes) {
  if (new_id.empty() || new_id == old.id) {
    return "";
  }
  std::string lines = bytes.ends_with('\n') ? "\n" : "\n\n";
  lines += knowledge::succession_line(old.id, new_id);
  for (const std::string& part : old.part_ids) {
    lines += knowledge::succession_line(part, new_id);
  }
  return lines;
}

// Every copy counts, or a rule that a merge doubled would survive.
std::vector<Entry> cited_entries(const EditableFile& file, std::string_view id) {
  std::vector<Entry> entries = file.visible().entries;
  const auto is_own = [&](const Entry& entry) { return knowledge::cites(id, entry.id); };
  const bool names_entry = std::ranges::any_of(entries, is_own);
  std::erase_if(entries, [&](const Entry& entry) {
    return names_entry ? !is_own(entry) : !is_cited(entry, id);
  });
  // Two titles can have a line such as "Status: accepted" in common.
  if (std::ranges::any_of(entries, [&](const Entry& each) { return each.id != entries[0].id; })) {
    throw Error(
        text::format("{} is a part of several entries; `openwolf rules` lists their ids", id));
  }
  if (entries.empty()) {
    throw Error(text::format(".wolf/cerebrum.md has no entry {}; `openwolf rules` lists the ids",
                             knowledge::as_code_span(text::shortened(id, 40))));
  }
  return entries;
}

} // namespace

Retirement::Retirement(const Host& host, std::string_view bytes, std::string_view id)
    : host_(host), bytes_(bytes) {
  const EditableFile file(filter_of(host), bytes);
  entries_ = cited_entries(file, id);
  for (const Entry& entry : entries_) {
    parts_.push_back(file.bytes_of(entry));
  }
}

std::string Retirement::remaining_bytes(std::string_view successor) const {
  std::string rest;
  const char* done = bytes_.data();
  for (const std::string_view part : parts_) {
    rest.append(done, part.data()).append(std::exchange(successor, ""));
    done = part.data() + part.size();
  }
  return rest.append(done, bytes_.data() + bytes_.size());
}

void Retirement::archive(std::string_view successor_id) const {
  for (size_t index = 0; index < entries_.size(); ++index) {
    add_to_archive(host_, entries_[index],
                   std::string(parts_[index]) +
                       (index == 0 ? succession(entries_[0], successor_id, parts_[0]) : ""));
  }
}

} // namespace wolf::cerebrum
