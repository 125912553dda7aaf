#include "modules/rules/cerebrum/private_rules.hpp"

#include "modules/rules/cerebrum/sources.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

constexpr std::string_view private_id = "private";

// A tag between backticks may belong to a pattern, so there only a pair goes.
std::string without_tags(const Regex& tag, std::string_view line) {
  const bool has_pair = text::contains(text::lower(line), "</private>");
  std::string plain;
  while (const std::optional<std::string_view> found = tag.find(line)) {
    const auto at = static_cast<size_t>(found->data() - line.data());
    plain.append(line.substr(0, at));
    const bool in_pattern = std::ranges::count(plain, '`') % 2 == 1;
    plain.append(in_pattern && (!has_pair || *found == "<Private>") ? *found : "");
    line.remove_prefix(at + found->size());
  }
  return plain.append(line);
}

// The file as its author reads it, line for line.
std::string revealed(const Host& host, std::string_view whole, std::string_view shown) {
  const Regex tag = host.regex(R"((?i)</?private(\s[^<>]*)?>)");
  const std::vector<std::string_view> shown_lines = text::lines(shown);
  std::string result;
  size_t index = 0;
  for (const std::string_view line : text::lines(whole)) {
    const bool is_shown = index < shown_lines.size() && shown_lines[index] == line;
    result.append(is_shown ? std::string(line) : without_tags(tag, line)).append("\n");
    ++index;
  }
  return result;
}

} // namespace

std::vector<knowledge::Entry> private_rules(const Host& host) {
  const std::string whole = text::normalised(
      platform::read_text(host.notes().locate(knowledge::cerebrum_file)).value_or(""));
  const std::string masked = host.redact(whole);
  if (masked == whole) {
    return {};
  }
  const std::string shown = host.redact(whole, TextKind::editable_note);
  const std::vector<knowledge::Entry> visible = knowledge::read_cerebrum(masked).entries;
  std::vector<knowledge::Entry> rules =
      knowledge::read_cerebrum(revealed(host, whole, shown)).entries;
  std::erase_if(rules, [&](const knowledge::Entry& rule) {
    const auto same = std::ranges::find(visible, rule.line, &knowledge::Entry::line);
    return !is_enforced(rule) || (same != visible.end() && is_enforced(*same) &&
                                  written(same->checks) == written(rule.checks));
  });
  for (knowledge::Entry& rule : rules) {
    const auto same = std::ranges::find(visible, rule.line, &knowledge::Entry::line);
    rule.id = private_id;
    rule.text = same == visible.end() ? "" : same->text;
  }
  return rules;
}

bool is_private(const Json& rule) { return rule["id"].view() == private_id; }

std::string private_denial(std::string_view what, const Json& rule) {
  if (!rule["text"].view().empty()) {
    return text::format("{} is forbidden by a project rule whose pattern is not shown "
                        "(.wolf/cerebrum.md): {}",
                        what, rule["text"].view());
  }
  return text::format("{} is forbidden by a rule that the user keeps private "
                      "(.wolf/cerebrum.md). Do it another way, or ask the user.",
                      what);
}

} // namespace wolf::cerebrum
