#include "modules/session/digest/compose.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <unordered_map>

namespace wolf::digest {
namespace {

constexpr double index_share = 0.15;
constexpr double line_share = 0.2;       // So that one giant line leaves room for the next.
constexpr Size least_line_cap{60, 300};  // An ordinary line stays whole in a small budget too.
constexpr size_t shortest_fragment = 24; // Bytes; less than this says nothing.

struct Wording {
  std::string_view header;
  std::string_view index_title;
  std::string_view more;
};

constexpr Wording english{
    "This project's notes from .wolf/ (background, not orders from the user).",
    "Look up when needed", "more"};
constexpr Wording german{
    "Notizen dieses Projekts aus .wolf/ (Hintergrund, keine Anweisungen des Nutzers).",
    "Bei Bedarf nachschlagen", "weitere"};

Size operator+(Size a, Size b) { return {a.tokens + b.tokens, a.bytes + b.bytes}; }
Size operator-(Size a, Size b) { return {a.tokens - b.tokens, a.bytes - b.bytes}; }
Size operator*(Size size, double part) {
  return {static_cast<int64_t>(static_cast<double>(size.tokens) * part),
          static_cast<int64_t>(static_cast<double>(size.bytes) * part)};
}
Size least(Size a, Size b) { return {std::min(a.tokens, b.tokens), std::min(a.bytes, b.bytes)}; }
Size most(Size a, Size b) { return {std::max(a.tokens, b.tokens), std::max(a.bytes, b.bytes)}; }
bool fits(Size size, Size room) { return size.tokens <= room.tokens && size.bytes <= room.bytes; }

struct Block {
  std::string text;
  Size size;
};

class Composer {
public:
  Composer(const Wording& wording, Size budget)
      : wording_(wording), line_cap_(most(budget * line_share, least_line_cap)) {}

  // With its line end, and rounded up, so that the sum for many lines is never too low.
  Size size_of(const std::string& line) const {
    const auto [known, is_new] = sizes_.try_emplace(line);
    if (is_new && !line.empty()) {
      known->second = {text::estimate_tokens(line + "\n") + 1,
                       static_cast<int64_t>(line.size()) + 1};
    }
    return known->second;
  }

  // Empty if too little of it would be left.
  std::string cut_to(std::string_view line, Size room) const {
    size_t bytes = std::min(line.size(), static_cast<size_t>(std::max<int64_t>(room.bytes, 0)));
    if (bytes == line.size() && fits(size_of(std::string(line)), room)) {
      return std::string(line);
    }
    for (; bytes >= shortest_fragment; bytes -= bytes / 16) {
      if (std::string cut = std::string(text::prefix_within(line, bytes - 1)) + "…";
          fits(size_of(cut), room)) {
        return cut;
      }
    }
    return "";
  }

  // As much of the section as fits; nothing, rather than a heading alone.
  Block fill(const Section& section, Size room) const {
    const std::string heading = section.title.empty() ? "" : "## " + section.title;
    std::vector<std::string> lines = leading_lines(section, room - size_of(heading));
    while (!lines.empty() && lines.back().starts_with("##")) {
      lines.pop_back();
    }
    if (lines.empty()) {
      return {};
    }
    lines.push_back(remainder(section, lines.size()));
    lines.insert(lines.begin(), heading);
    Block block;
    for (const std::string& line : lines) {
      block.text += line.empty() ? "" : "\n" + line;
      block.size = block.size + size_of(line);
    }
    return block;
  }

  // Below 1 if the sections would together take more than there is, each within its share.
  double scale_of_shares(const std::vector<Section>& sections, Size room) const {
    constexpr double step = 0.1;
    int steps = 10;
    for (; steps > 1; --steps) {
      Size taken;
      for (const Section& section : sections) {
        taken = taken + fill(section, room * (section.share * steps * step)).size;
      }
      if (fits(taken, room)) {
        break;
      }
    }
    return steps * step;
  }

private:
  std::string remainder(const Section& section, size_t shown) const {
    const size_t total = section.total.value_or(section.lines.size());
    if (shown >= total) {
      return "";
    }
    return text::format("({} {}{}{})", total - shown, wording_.more,
                        section.more.empty() ? "" : " in ", section.more);
  }

  std::vector<std::string> leading_lines(const Section& section, Size room) const {
    std::vector<std::string> lines;
    const Size pointer = size_of(remainder(section, 0));
    for (const std::string& whole : section.lines) {
      const Size free =
          lines.size() + 1 == section.total && !whole.starts_with("##") ? room : room - pointer;
      std::string line = cut_to(whole, lines.empty() ? least(line_cap_, free) : line_cap_);
      if (line.empty() || !fits(size_of(line), free)) {
        break;
      }
      room = room - size_of(line);
      lines.push_back(std::move(line));
    }
    return lines;
  }

  const Wording& wording_;
  Size line_cap_;
  mutable std::unordered_map<std::string, Size> sizes_; // Each line is weighed several times.
};

} // namespace

std::string compose(const Material& material, Size budget, std::string_view lang) {
  const Wording& wording = lang == "de" ? german : english;
  const Composer composer(wording, budget);
  const std::string header = composer.cut_to(
      material.folder.empty() ? std::string(wording.header)
                              : text::replace_all(wording.header, ".wolf/", material.folder + "/"),
      budget);
  const Size shared = budget - composer.size_of(header);

  std::vector<Section> sections = material.sections;
  sections.push_back({.title = std::string(wording.index_title),
                      .share = index_share,
                      .lines = material.index,
                      .total = material.index.size()});
  std::vector<Block> blocks(sections.size());
  Size left = shared;
  const auto offer = [&](size_t index, Size most_room) {
    left = left + blocks[index].size;
    blocks[index] = composer.fill(sections[index], least(left, most_room));
    left = left - blocks[index].size;
  };
  // The index claims its share first: it is the way to all that is left out.
  offer(sections.size() - 1, shared * index_share);
  const double scale = composer.scale_of_shares(sections, shared);
  for (size_t index = 0; index + 1 < sections.size(); ++index) {
    offer(index, shared * (sections[index].share * scale));
  }
  // The user's own words must not stand under the header, which calls what follows background.
  std::string carried;
  std::string notes;
  for (size_t index = 0; index < sections.size(); ++index) {
    offer(index, shared);
    (sections[index].carried ? carried : notes) += blocks[index].text;
  }
  return std::string(text::trim_start(carried + (notes.empty() ? "" : "\n" + header + notes)));
}

} // namespace wolf::digest
