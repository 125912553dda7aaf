#include "engine/config/toml.hpp"
#include "engine/config/toml_edit.hpp"
#include "setup/wiring/hook_lines.hpp"
#include "setup/wiring/json_entries.hpp"
#include "setup/wiring/line_block.hpp"
#include "setup/wiring/servers.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <optional>

namespace wolf::wiring {
namespace {

using Path = TomlOutline::Path;

Json value_at(std::string_view source, const Path& at) {
  Json value = refusing([&] { return parse_toml(source); });
  for (const std::string& key : at) {
    value = value[key];
  }
  return value;
}

bool leads_to(const Path& start, const Path& path) {
  return std::ranges::mismatch(start, path).in1 == start.end();
}

// From a header under `at` to the end of the line of its last entry. Comments after that belong to
// what follows.
std::optional<LineBlock> last_table(std::string_view source, const Path& at) {
  const TomlOutline outline = outline_toml(source);
  for (size_t index = outline.sections.size() - 1; index > 0; --index) {
    const TomlOutline::Section& section = outline.sections[index];
    if (!leads_to(at, section.path)) {
      continue;
    }
    size_t end = section.body;
    for (const TomlOutline::Entry& entry : outline.entries) {
      end = entry.end <= section.end ? std::max(end, entry.end) : end;
    }
    const size_t line = source.rfind('\n', outline.sections[index - 1].end) + 1;
    return LineBlock{std::max(line, outline.sections.front().body),
                     std::min(source.find_first_of("\r\n", end), source.size())};
  }
  return std::nullopt;
}

} // namespace

bool has_toml_server(std::string_view source, const Json& file) {
  return !value_at(source, file["at"].strings()).is_null();
}

std::string with_toml_server(std::string_view source, const Json& file) {
  if (has_toml_server(source, file)) {
    return std::string(source);
  }
  const Path at = file["at"].strings();
  const std::string table = text::join(at, ".");
  // A table that was written inline can get no header.
  const bool is_inline = std::ranges::any_of(
      outline_toml(source).entries, [&](const auto& entry) { return leads_to(entry.path, at); });
  if (is_inline) {
    std::string edited(source);
    for (const auto& [key, value] : file["value"].members()) {
      edited = refusing([&] { return with_toml_value(edited, table, key, value); });
    }
    return edited;
  }
  std::string lines = "[" + table + "]";
  for (const auto& [key, value] : file["value"].members()) {
    lines.append("\n").append(text::trim(with_toml_value("", "", key, value)));
  }
  std::string wired = with_lines_appended(source, lines);
  value_at(wired, at); // Refuses what the agent could no longer read.
  return wired;
}

std::string without_toml_server(std::string source, const Json& file) {
  const Path at = file["at"].strings();
  if (!starts_server(source) || !starts_server(value_at(source, at).dump())) {
    return source;
  }
  while (const std::optional<LineBlock> table = last_table(source, at)) {
    source = without_lines(source, *table);
  }
  for (const TomlOutline::Entry& entry : outline_toml(source).entries) {
    if (leads_to(at, entry.path)) {
      source = without_toml_value(source, "", text::join(entry.path, "."));
    }
  }
  return source;
}

} // namespace wolf::wiring
