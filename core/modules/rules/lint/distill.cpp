#include "modules/rules/lint/distill.hpp"

#include "formats/cerebrum.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <span>

namespace wolf::lint {
namespace {

using knowledge::LineKind;
using knowledge::Section;

using Lines = std::span<const std::string_view>;

struct Place {
  std::string heading{};
  std::string direct{}; // What stands right under the section's heading.
  std::string groups{}; // What stands under headings of its own.
};

[[noreturn]] void refuse(std::string_view cause) {
  throw Error(text::format(".wolf/cerebrum.md is left as it is: {}", cause));
}

// Whether the title says no more than the section's own.
bool only_names(std::string_view title, Section section) {
  const auto letters = [](std::string_view words) {
    std::string kept =
        text::lower(std::string_view(std::ranges::find_if(words, text::is_letter), words.end()));
    std::erase_if(kept, [](char c) { return text::contains(" -*_:", {&c, 1}); });
    return kept;
  };
  return section != Section::other && letters(title) == letters(title_of(section));
}

// The lines between the first and the last that hold something, and then one blank line.
std::string paragraph(Lines lines) {
  while (!lines.empty() && text::trim(lines.back()).empty()) {
    lines = lines.first(lines.size() - 1);
  }
  while (!lines.empty() && text::trim(lines.front()).empty()) {
    lines = lines.subspan(1);
  }
  return lines.empty() ? "" : text::join(lines, "\n") + "\n\n";
}

// A heading inside a private block is content: the filter has blanked its line.
std::vector<size_t> chunk_starts(const std::vector<knowledge::Line>& visible) {
  std::vector<size_t> starts;
  for (size_t at = 0; at < visible.size(); ++at) {
    const auto [level, title] = knowledge::heading_of(visible[at].text);
    const bool is_file_title =
        level == 1 && starts.empty() && knowledge::section_titled(title) == Section::other;
    if (visible[at].kind == LineKind::heading && level <= 3 && !is_file_title) {
      starts.push_back(at);
    }
  }
  return starts;
}

Distilled sorted(std::string_view source, std::string_view shown) {
  const std::vector<std::string_view> lines = text::lines(source);
  const std::vector<knowledge::Line> visible = knowledge::read_markdown(shown).lines;
  std::vector<size_t> starts = chunk_starts(visible);
  starts.push_back(lines.size());
  Distilled result{paragraph(Lines(lines).first(starts.front())), {}};
  std::array<Place, 4> places;
  Section parent = Section::learnings;
  for (size_t index = 0; index + 1 < starts.size(); ++index) {
    const Lines chunk = Lines(lines).subspan(starts[index], starts[index + 1] - starts[index]);
    const auto [level, title] = knowledge::heading_of(visible[starts[index]].text);
    const std::string_view written = knowledge::heading_of(chunk.front()).title;
    const Section named = knowledge::section_titled(title);
    const Section section = named != Section::other ? named
                            : level == 3            ? parent
                                                    : Section::learnings;
    Place& place = places.at(static_cast<size_t>(section));
    const bool is_bare = only_names(written, named);
    if (is_bare && level == 2 && place.heading.empty()) {
      place.heading = chunk.front();
    } else if (level < 3 || is_bare || section != parent) {
      result.changes.push_back(text::format("\"{}\" {} {}", text::shortened(title, 60),
                                            is_bare ? "joins" : "goes under", title_of(section)));
    }
    if (is_bare) {
      place.direct += paragraph(chunk.subspan(1));
    } else {
      std::vector<std::string_view> group(chunk.begin(), chunk.end());
      const std::string heading = "### " + std::string(written);
      group.front() = level == 3 ? group.front() : heading;
      place.groups += paragraph(group);
    }
    parent = level < 3 ? section : parent;
  }
  for (size_t index = 0; index < places.size(); ++index) {
    Place& place = places.at(index);
    if (place.heading.empty()) {
      place.heading = text::format("## {}", title_of(static_cast<Section>(index)));
      result.changes.push_back(text::format("\"{}\" is added", place.heading));
    }
    result.bytes += place.heading + "\n\n" + place.direct + place.groups;
  }
  result.bytes.pop_back();
  return result;
}

// Every line that holds something, sorted. Headings count by their title, unless that is a
// section's own.
std::vector<std::string> content_of(std::string_view markdown) {
  std::vector<std::string> content;
  for (const std::string_view line : text::lines(markdown)) {
    const auto [level, title] = knowledge::heading_of(line);
    if (level > 0 && !only_names(title, knowledge::section_titled(title))) {
      content.push_back("# " + std::string(title));
    } else if (level == 0 && !text::trim(line).empty()) {
      content.emplace_back(line);
    }
  }
  std::ranges::sort(content);
  return content;
}

void require_same_entries(const knowledge::Cerebrum& before, const knowledge::Cerebrum& after) {
  std::vector<std::pair<std::string_view, bool>> kept;
  for (const knowledge::Entry& entry : after.entries) {
    std::vector<std::string_view> ids(entry.part_ids.begin(), entry.part_ids.end());
    ids.emplace_back(entry.id);
    for (const std::string_view id : ids) {
      kept.emplace_back(id, false);
      kept.emplace_back(id, entry.section == Section::do_not_repeat);
    }
  }
  std::ranges::sort(kept);
  for (const knowledge::Entry& entry : before.entries) {
    const bool enforced = entry.section == Section::do_not_repeat && any_forbids(entry.checks);
    if (!std::ranges::binary_search(kept, std::pair<std::string_view, bool>(entry.id, enforced))) {
      refuse(text::format("the entry at line {} would change its id or lose its checks. Give it a "
                          "bullet in column 0, under a heading that names no other section.",
                          entry.line + 1));
    }
  }
}

} // namespace

Distilled distilled(std::string_view bytes, const knowledge::Redact& redact) {
  const std::string source = text::normalised(bytes);
  const std::string shown = redact(source);
  const knowledge::Cerebrum before = knowledge::read_cerebrum(shown);
  if (before.conflict || before.unclosed) {
    refuse(
        before.conflict
            ? text::format("line {} starts a merge conflict. Resolve it, or run `openwolf doctor "
                           "--repair`.",
                           *before.conflict + 1)
            : text::format("the fence or comment at line {} is never closed. Close it.",
                           *before.unclosed + 1));
  }
  Distilled result = sorted(source, shown);
  const std::string shown_after = redact(result.bytes);
  const knowledge::Cerebrum after = knowledge::read_cerebrum(shown_after);
  if (content_of(result.bytes) != content_of(source) ||
      content_of(shown_after) != content_of(shown) || after.sections.size() < 4) {
    refuse("moving its parts would change a line, or what a private block hides. Close any such "
           "block before the next heading.");
  }
  require_same_entries(before, after);
  const auto in_order =
      std::ranges::is_sorted(before.sections, {}, &knowledge::SectionRange::section);
  if (result.changes.empty() && in_order) {
    return {std::string(bytes), {}};
  }
  if (!in_order && result.changes.empty()) {
    result.changes.emplace_back("The sections are put in their standard order");
  }
  result.bytes = std::string(bytes.starts_with(text::bom) ? text::bom : "") +
                 text::replace_all(result.bytes, "\n", text::line_end_of(bytes));
  return result;
}

} // namespace wolf::lint
