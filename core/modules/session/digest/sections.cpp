#include "modules/session/digest/sections.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::digest {
namespace {

// More than the largest digest can show.
constexpr size_t max_lines = 1000;

std::vector<std::string> read_lines(const std::vector<std::string>& lines, const Redactor& redact,
                                    TextKind kind) {
  std::string joined;
  for (size_t index = 0; index < std::min(lines.size(), max_lines); ++index) {
    joined += text::replace_all(text::normalised(lines[index]), "\n", " ") + "\n";
  }
  // As one text, since a private block may span lines.
  const std::string visible = text::valid_utf8(redact(joined, kind));
  std::vector<std::string> result;
  for (const std::string_view line : text::lines(visible)) {
    if (!text::trim(line).empty()) {
      result.emplace_back(text::trim_end(line));
    }
  }
  return result;
}

void clean(Section& section, const Redactor& redact) {
  for (std::string* label : {&section.title, &section.more}) {
    *label = text::valid_utf8(text::one_line(redact(*label, TextKind::prose)));
  }
  section.share = std::clamp(section.share, 0.0, 1.0);
  const int64_t given = std::ssize(section.lines);
  const int64_t unread = std::max(static_cast<int64_t>(section.total.value_or(0)), given) -
                         std::min<int64_t>(given, max_lines);
  // Such lines may quote commands, in which a private tag is only text.
  section.lines =
      read_lines(section.lines, redact, section.filtered ? TextKind::output : TextKind::prose);
  section.total = section.lines.size() + static_cast<size_t>(unread);
}

// Without its bullet, the id that may follow that, its letter case and its full stop.
std::string statement_in(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of("-*> "), line.size()));
  if (line.starts_with('[') && text::contains(line, "] ")) {
    line.remove_prefix(line.find("] ") + 2);
  }
  return text::lower(line.substr(0, line.find_last_not_of('.') + 1));
}

// What a more important section says, no other does.
void drop_repeats(std::vector<Section>& sections) {
  constexpr size_t shortest_statement = 16;
  std::set<std::string> subjects;
  std::set<std::string> said;
  for (Section& section : sections) {
    const bool is_covered = !section.subject.empty() && !subjects.insert(section.subject).second;
    *section.total -= std::erase_if(section.lines, [&](const std::string& line) {
      return is_covered || said.contains(statement_in(line));
    });
    for (const std::string& line : section.lines) {
      if (line.size() >= shortest_statement && !line.ends_with(':')) {
        said.insert(statement_in(line));
      }
    }
  }
  std::erase_if(sections, [](const Section& section) { return section.lines.empty(); });
}

} // namespace

Material gather(const Replies<open::Digest>& answers, const Redactor& redact) {
  Material material;
  for (const auto& [plugin, part] : answers) {
    for (const Section& section : part.sections) {
      clean(material.sections.emplace_back(section), redact);
    }
    for (std::string& line : read_lines(part.index, redact, TextKind::prose)) {
      material.index.push_back(line.starts_with("- ") ? std::move(line) : "- " + line);
    }
  }
  std::ranges::stable_sort(material.sections, std::greater(), &Section::priority);
  drop_repeats(material.sections);
  return material;
}

} // namespace wolf::digest
