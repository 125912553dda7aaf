// Reads cerebrum.md. Lines count from 0.
#pragma once

#include "formats/checks.hpp"
#include "formats/names.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

enum class Section : uint8_t { preferences, learnings, do_not_repeat, decisions, other };

std::string_view name_of(Section section);  // "do-not-repeat"
std::string_view title_of(Section section); // "Do-Not-Repeat"
std::optional<Section> section_named(std::string_view name);
// The section whose title a heading starts with, in any letter case.
Section section_titled(std::string_view title);

struct Entry {
  Section section = Section::other;
  std::string id;
  std::string date; // Its own, else its heading's, else empty.
  std::string text; // On one line, without bullet, leading date and checks.
  std::vector<Check> checks;
  size_t line = 0;
  size_t end = 0; // The line after its last.
  // If it is a heading such as "### [2026-05-01] Title" with what stands under it.
  std::string title;
  std::vector<std::string> part_ids; // Each paragraph and bullet under a title can be cited too.
};

struct SectionRange {
  Section section = Section::other;
  size_t line = 0; // Of the heading.
  size_t end = 0;
};

struct Cerebrum {
  std::vector<Entry> entries;
  std::vector<SectionRange> sections;
  std::optional<size_t> conflict; // The first merge-conflict marker; both sides are read.
  std::optional<size_t> unclosed; // A fence or comment that hides the rest of the file.
};

size_t indent_width(std::string_view line);
// Whether the line begins with a bullet, a table's cell or a date.
bool starts_entry(std::string_view line);
// The title of a heading of level 3 or more that starts with a date; empty for any other line.
std::string dated_title(std::string_view line);
// Whether `typed` is the id of the entry or of one of its parts.
bool is_cited(const Entry& entry, std::string_view typed);

// `markdown` has been through the privacy filter.
Cerebrum read_cerebrum(std::string_view markdown);
// By date, then by place in the file, where later is newer. Undated entries come last.
std::vector<const Entry*> newest_first(const std::vector<Entry>& entries);

} // namespace wolf::knowledge
