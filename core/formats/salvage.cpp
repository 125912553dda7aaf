#include "formats/salvage.hpp"

#include "formats/buglog.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::knowledge {
namespace {

bool is_marker(std::string_view line, char mark) {
  const size_t size = std::min(line.find_first_not_of(mark), line.size());
  return size == 7 && (line.size() == size || text::is_space(line[size]));
}

class Gatherer {
public:
  void add(const Json& value) {
    if (value.is_array()) {
      std::ranges::for_each(value.items(), [this](const Json& item) { add(item); });
    } else if (value.has("bugs")) {
      for (const auto& [key, member] : value.members()) {
        if (key != "bugs" && !root_.has(key)) {
          root_.set(key, member);
        }
      }
      add(value["bugs"]);
    } else if (!value.is_null() && value != Json::object() && seen_.insert(value.dump()).second) {
      (value.is_object() ? records_ : rest_).push(value);
    }
  }

  std::string log() {
    root_.set("bugs", records_);
    return (rest_.empty() ? root_ : root_.set("unreadable", rest_)).pretty();
  }

private:
  Json root_ = Json::object({{"version", 1}});
  Json records_ = Json::array();
  Json rest_ = Json::array();
  std::set<std::string> seen_;
};

} // namespace

std::optional<Conflict> conflict_in(std::string_view text) {
  enum class Side : uint8_t { shared, ours, base, theirs };
  Side side = Side::shared;
  Conflict conflict;
  bool found = false;
  const std::vector<Line> lines =
      text::contains(text, "<<<<<<<") ? read_markdown(text).lines : std::vector<Line>();
  for (const Line& read : lines) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    if (side == Side::shared && is_marker(line, '<') && read.kind != LineKind::code) {
      side = Side::ours;
    } else if (side == Side::ours && is_marker(line, '|')) {
      side = Side::base;
    } else if ((side == Side::ours || side == Side::base) && is_marker(line, '=')) {
      side = Side::theirs;
    } else if (side == Side::theirs && is_marker(line, '>')) {
      side = Side::shared;
      found = true;
    } else if (side != Side::base) {
      conflict.ours += side == Side::theirs ? "" : line;
      conflict.theirs += side == Side::ours ? "" : line;
      conflict.both += line;
    }
  }
  return found && side == Side::shared ? std::optional(std::move(conflict)) : std::nullopt;
}

Json salvaged_json(std::string_view text) {
  const std::optional<Conflict> conflict = conflict_in(text);
  const std::vector<Json> values = salvaged_values(conflict ? conflict->ours : text);
  return values.empty() ? Json() : values.front();
}

SoundLog sound_buglog(std::string_view bytes, std::string_view file) {
  try {
    require_buglog(bytes, file);
    return {std::string(bytes), ""};
  } catch (const Error& error) {
    const std::optional<Conflict> conflict = conflict_in(bytes);
    Gatherer gatherer;
    for (const std::string_view version :
         conflict ? std::vector<std::string_view>{conflict->ours, conflict->theirs}
                  : std::vector{bytes}) {
      std::ranges::for_each(salvaged_values(version),
                            [&](const Json& value) { gatherer.add(value); });
    }
    return {gatherer.log(), error.what()};
  }
}

} // namespace wolf::knowledge
