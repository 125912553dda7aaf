#include "modules/cerebrum/commands.hpp"

#include "lib/knowledge/citation.hpp"
#include "lib/knowledge/markdown.hpp"
#include "lib/text/format.hpp"
#include "lib/text/strings.hpp"
#include "lib/text/utf8.hpp"
#include "modules/cerebrum/editing.hpp"

namespace wolf::cerebrum {
namespace {

using knowledge::Entry;

constexpr std::string_view empty_archive =
    "# Cerebrum archive\n\n> Entries retired with `openwolf forget`. None of them is in force.\n";

void archive(const Host& host, const Entry& entry, std::string_view bytes) {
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

// Every copy counts, or a rule that a merge doubled would survive.
std::vector<Entry> cited_entries(const EditableFile& file, std::string_view id) {
  std::vector<Entry> entries = file.visible().entries;
  std::erase_if(entries, [&](const Entry& entry) { return !knowledge::cites(id, entry.id); });
  if (entries.empty()) {
    throw Error(text::format(".wolf/cerebrum.md has no entry {}; `openwolf rules` lists the ids",
                             knowledge::as_code_span(text::shortened(id, 40))));
  }
  return entries;
}

std::string without(std::string_view bytes, const std::vector<std::string_view>& parts) {
  std::string rest;
  const char* done = bytes.data();
  for (const std::string_view part : parts) {
    rest.append(done, part.data());
    done = part.data() + part.size();
  }
  return rest.append(done, bytes.data() + bytes.size());
}

} // namespace

Result forget(const Host& host, const Json& arguments) {
  const bool dry_run = arguments["dry_run"].boolean();
  std::vector<Entry> entries;
  host.notes().edit(knowledge::cerebrum_file,
                    [&](std::optional<std::string_view> current) -> std::optional<std::string> {
                      const std::string_view bytes = current.value_or("");
                      const EditableFile file(filter_of(host), bytes);
                      entries = cited_entries(file, arguments["id"].view());
                      std::vector<std::string_view> parts;
                      for (const Entry& entry : entries) {
                        parts.push_back(file.bytes_of(entry));
                      }
                      if (dry_run) {
                        return std::nullopt;
                      }
                      // The archive is written first: a crash in between leaves two copies, never
                      // none.
                      for (size_t index = 0; index < entries.size(); ++index) {
                        archive(host, entries[index], parts[index]);
                      }
                      return without(bytes, parts);
                    },
                    {.verbatim = true});

  std::string report;
  for (const Entry& entry : entries) {
    report += text::format("{} {} to .wolf/{}: {}\n", dry_run ? "Would move" : "Moved", entry.id,
                           knowledge::cerebrum_archive_file, text::shortened(entry.text, 100));
  }
  return {Json::object({{"id", entries[0].id}, {"text", entries[0].text}, {"archived", !dry_run}}),
          report};
}

} // namespace wolf::cerebrum
