#include "engine/config/switches.hpp"

#include "engine/config/toml.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf {
namespace {

std::optional<bool> switch_in(std::string_view word) {
  const std::string lowered = text::lower(text::trim(word));
  if (text::is_listed(lowered, "true yes on 1 enabled")) {
    return true;
  }
  return text::is_listed(lowered, "false no off 0 disabled") ? std::optional(false) : std::nullopt;
}

std::string_view without_comment(std::string_view line) {
  return text::trim(line.substr(0, line.find('#')));
}

// Each line that ends in an "off", after the heading that it stands under.
std::vector<std::string> opt_outs(std::string_view toml) {
  std::vector<std::string> found;
  std::string_view heading;
  for (const std::string_view whole : text::lines(text::without_bom(toml))) {
    const std::string_view line = without_comment(whole);
    heading = line.starts_with('[') ? line : heading;
    const std::string_view start = line.substr(0, line.find_last_not_of("\"',;} ") + 1);
    if (switch_in(start.substr(start.find_last_of("=:\"' \t") + 1)) == false) {
      found.push_back(std::string(heading).append(line));
    }
  }
  return found;
}

} // namespace

std::optional<bool> switch_meant_by(const Json& value) {
  return switch_in(value.is_string() ? value.string() : value.dump());
}

std::string with_switches_quoted(std::string_view toml) {
  try {
    parse_toml(toml);
    return std::string(toml);
  } catch (const Error&) { // Perhaps for a bare "off".
  }
  std::string quoted(toml);
  for (const std::string_view whole : text::lines(toml)) {
    const std::string_view line = without_comment(whole);
    const size_t equals = line.find('=');
    const std::string_view value = equals == line.npos ? "" : text::trim(line.substr(equals + 1));
    if (switch_in(value) && text::is_letter(value.front()) && value != "true" && value != "false") {
      const size_t at =
          quoted.size() - toml.size() + static_cast<size_t>(value.data() - toml.data());
      quoted.insert(at + value.size(), "\"").insert(at, "\"");
    }
  }
  return quoted;
}

bool has_new_opt_out(std::string_view toml, std::string_view known) {
  const std::vector<std::string> old = opt_outs(known);
  return std::ranges::any_of(
      opt_outs(toml), [&](const std::string& line) { return std::ranges::count(old, line) == 0; });
}

} // namespace wolf
