// anatomy-index.json, in which OpenWolf 2.x keeps the descriptions that its anatomy.md shows.
#include "formats/names.hpp"
#include "formats/salvage.hpp"
#include "modules/index/anatomy/anatomy_note.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::anatomy {
namespace {

// The lines for anatomy.md, by path.
using Entries = std::map<std::string, std::string>;

Entries entries_in(const Host& host, const Json& index) {
  Entries entries;
  for (const auto& [path, file] : index["files"].members()) {
    const std::string description = host.redact(text::one_line(file["description"].view()));
    if (!description.empty() && !is_old_stock(description) && !platform::is_absolute(path) &&
        !path.starts_with("../") &&
        platform::is_file(platform::join_path(host.project_root(), path))) {
      entries[path] =
          format_entry(platform::file_name_of(path), description, file["tokens"].integer());
    }
  }
  return entries;
}

// Where both have a description, anatomy.md's counts: that is the file which people edit.
std::string with_entries(const Document& document, Entries entries, std::string_view line_end) {
  std::string merged;
  for (const Line& line : document.lines) {
    const auto entry =
        line.role == Role::entry ? entries.extract(*line.path) : Entries::node_type();
    merged.append(entry && !line.is_improved ? entry.mapped() : line.text).append(line.end);
  }
  std::map<std::string, std::string> sections;
  for (const auto& [path, entry] : entries) {
    const std::string_view folder = platform::parent_of(path);
    sections[std::string(folder.empty() ? "." : folder)].append(entry).append(line_end);
  }
  for (const auto& [folder, lines] : sections) {
    merged += text::format("{0}## {1}/{0}{0}{2}", line_end, folder, lines);
  }
  return merged.append(document.private_tail);
}

} // namespace

void adopt_old_index(Host host) {
  const std::string path = host.notes().locate(knowledge::old_index_file);
  if (!platform::is_file(path)) {
    return;
  }
  const auto editor = [&](std::optional<std::string_view> current) -> std::optional<std::string> {
    const std::string bytes = current ? std::string(*current) : empty_document();
    const std::string_view body = text::without_bom(bytes);
    const Document document =
        parse_document(body, host.redact(std::string(body).append(end_probe)));
    if (current && !document.is_old_scan) {
      return std::nullopt;
    }
    const Json index = knowledge::salvaged_json(platform::read_file(path).value_or(""));
    return bytes.substr(0, bytes.size() - body.size()) +
           with_entries(document, entries_in(host, index), text::line_end_of(body));
  };
  host.notes().edit(note_name, editor, {.verbatim = true, .derived = true});
}

} // namespace wolf::anatomy
