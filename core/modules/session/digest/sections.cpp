#include "modules/session/digest/sections.hpp"

#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>

namespace wolf::digest {
namespace {

// More than the largest digest can show.
constexpr size_t max_lines = 1000;

std::vector<std::string> read_lines(const Json& lines, const Redactor& redact, TextKind kind) {
  std::string joined;
  for (size_t index = 0; index < std::min(lines.size(), max_lines); ++index) {
    joined += text::replace_all(text::normalised(lines.at(index).view()), "\n", " ") + "\n";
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

Section read_section(const Json& json, const Redactor& redact) {
  const Json lines = json["lines"];
  const auto label = [&](std::string_view key) {
    return text::valid_utf8(text::one_line(redact(json[key].view(), TextKind::prose)));
  };
  // Such lines may quote commands, in which a private tag is only text.
  const TextKind kind = json["filtered"].boolean() ? TextKind::output : TextKind::prose;
  Section section{.title = label("title"),
                  .share = std::clamp(json["share"].number(), 0.0, 1.0),
                  .lines = read_lines(lines, redact, kind),
                  .more = label("more")};
  const auto given = static_cast<int64_t>(lines.size());
  const int64_t unread =
      std::max(json["total"].integer(), given) - std::min<int64_t>(given, max_lines);
  section.total = section.lines.size() + static_cast<size_t>(unread);
  return section;
}

} // namespace

Material gather(const Json& answers, const Redactor& redact) {
  Material material;
  std::vector<Json> sections;
  for (const Json& answer : answers.items()) {
    for (const Json& section : answer["sections"].items()) {
      sections.push_back(section);
    }
    for (std::string& line : read_lines(answer["index"], redact, TextKind::prose)) {
      material.index.push_back(line.starts_with("- ") ? std::move(line) : "- " + line);
    }
  }
  std::ranges::stable_sort(sections, std::greater(),
                           [](const Json& section) { return section["priority"].integer(); });
  for (const Json& section : sections) {
    material.sections.push_back(read_section(section, redact));
  }
  return material;
}

} // namespace wolf::digest
