#include "fuzz/target.hpp"
#include "modules/privacy/redact.hpp"
#include "modules/rules/cerebrum/editing.hpp"
#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/negation.hpp"
#include "modules/rules/cerebrum/symbol_mentions.hpp"

#include <algorithm>

namespace wolf::fuzz {
namespace {

using knowledge::Entry;

bool is_same(const Entry& left, const Entry& right) {
  return left.id == right.id && left.text == right.text && left.checks == right.checks &&
         left.section == right.section && left.date == right.date && left.line == right.line;
}

void check_reading(std::string_view input) {
  const std::vector<Entry> entries = knowledge::read_cerebrum(input).entries;
  const bool was_utf8 = is_utf8(input);
  size_t end = 0;
  for (const Entry& entry : entries) {
    require(end <= entry.line && entry.line < entry.end, "entries are in order and apart");
    require(!was_utf8 || is_utf8(entry.text), "no character is cut");
    end = entry.end;
    for (const std::string& span : cerebrum::negated_spans(entry.text)) {
      require(!span.empty(), "no rule forbids the empty text");
    }
    cerebrum::mentioned_paths(entry.text);
    cerebrum::mentioned_symbols(entry.text);
  }
  require(end <= text::lines(input).size(), "entries lie in the file");
  if (is_clean(input)) {
    require(std::ranges::equal(entries, knowledge::read_cerebrum(as_from_windows(input)).entries,
                               is_same),
            "CRLF and a BOM change nothing");
  }
}

void check_editing(std::string_view input) {
  const cerebrum::EditableFile file(privacy::redact, input);
  const std::vector<Entry>& before = file.visible().entries;
  if (!before.empty()) {
    is_accepted([&] { require(!file.bytes_of(before.back()).empty(), "an entry has bytes"); });
  }
  const std::string edited = file.with_entry(knowledge::Section::do_not_repeat, "- A new rule.\n");
  require(only_adds(input, edited), "a new entry keeps every other byte");
  const std::vector<Entry> after = knowledge::read_cerebrum(privacy::redact(edited)).entries;
  const auto is_new = [](const Entry& entry) {
    return entry.text == "A new rule." && entry.section == knowledge::Section::do_not_repeat;
  };
  require(std::ranges::any_of(after, is_new), "a new entry can be read in its section");
}

} // namespace

void check(std::string_view input) {
  check_reading(input);
  check_editing(input);
}

} // namespace wolf::fuzz
