#include "setup/wiring/instructions.hpp"

#include "setup/wiring/line_block.hpp"
#include "util/markdown/fences.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <optional>
#include <vector>

namespace wolf::wiring {
namespace {

constexpr std::string_view begin_marker = "<!-- openwolf:begin -->";
constexpr std::string_view end_marker = "<!-- openwolf:end -->";

struct Marker {
  bool begins;
  LineBlock line;
};

struct Outline {
  std::vector<Marker> markers;
  knowledge::Fences fences;
};

Outline outline_of(std::string_view source) {
  Outline outline;
  for (const std::string_view line : text::lines(text::without_bom(source))) {
    const std::string_view content = text::trim(line);
    const bool begins = text::equals_ignoring_case(content, begin_marker);
    if (outline.fences.is_open()) {
      outline.fences.take(line);
    } else if (begins || text::equals_ignoring_case(content, end_marker)) {
      const auto offset = static_cast<size_t>(line.data() - source.data());
      outline.markers.push_back({begins, {offset, offset + line.size()}});
    } else {
      outline.fences.take(knowledge::after_bullet(line).value_or(line));
    }
  }
  return outline;
}

std::optional<LineBlock> find_block(std::string_view source, const std::vector<Marker>& markers) {
  const auto refuse = [&](size_t index, std::string_view cause) {
    throw Refusal(source, markers[index].line.begin,
                  text::format("{}; leave one {} and then one {}, or delete the whole block", cause,
                               begin_marker, end_marker));
  };
  if (markers.empty()) {
    return std::nullopt;
  }
  if (!markers[0].begins) {
    refuse(0, "openwolf's block ends before it begins");
  } else if (markers.size() == 1) {
    refuse(0, "openwolf's block never ends");
  } else if (markers[1].begins || markers.size() > 2) {
    refuse(markers[1].begins ? 1 : 2, "a marker of openwolf's block is there twice");
  }
  return LineBlock{markers[0].line.begin, markers[1].line.end};
}

// After a byte order mark and front matter. `without_lines` gives back the same bytes.
std::string with_block_first(std::string_view source, std::string_view block) {
  size_t at = source.size() - text::without_bom(source).size();
  const std::string line_end(text::line_end_of(source));
  const std::string rule = "---" + line_end;
  if (const size_t end = text::find(source, line_end + rule, at);
      source.substr(at).starts_with(rule) && end != text::npos) {
    at = end + line_end.size() + rule.size();
  }
  return std::string(source).insert(at, text::replace_all(block, "\n", line_end) + line_end);
}

} // namespace

bool has_block_marker(std::string_view source) { return !outline_of(source).markers.empty(); }

std::string with_block(std::string_view source, std::string_view instructions, size_t within) {
  if (const size_t zero = source.find('\0'); zero != std::string_view::npos) {
    throw Refusal(source, zero, "this is not UTF-8 text; save the file as UTF-8");
  }
  const std::string block = text::format("{}\n{}\n{}", begin_marker,
                                         text::trim(text::normalised(instructions)), end_marker);
  const Outline outline = outline_of(source);
  const std::optional<LineBlock> old = find_block(source, outline.markers);
  // With room for the line ends, which may be CRLF.
  const size_t room = block.size() + 64;
  if (within > 2 * room && (old ? old->begin : source.size()) + room > within) {
    return with_block_first(without_block(source), block);
  }
  if (old) {
    const size_t size = old->end - old->begin;
    return text::normalised(source.substr(old->begin, size)) == block
               ? std::string(source)
               : std::string(source).replace(
                     old->begin, size, text::replace_all(block, "\n", text::line_end_of(source)));
  }
  if (outline.fences.is_open()) {
    throw Refusal(
        source, static_cast<size_t>(outline.fences.mark().data() - source.data()),
        "this code fence is never closed, so it would swallow openwolf's block; close it");
  }
  return with_lines_appended(source, block);
}

std::string without_block(std::string_view source) {
  const std::optional<LineBlock> block = find_block(source, outline_of(source).markers);
  return block ? without_lines(source, *block) : std::string(source);
}

} // namespace wolf::wiring
