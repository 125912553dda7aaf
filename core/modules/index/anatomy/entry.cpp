#include "modules/index/anatomy/entry.hpp"

#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::anatomy {
namespace {

using text::npos;

// Takes a Markdown code span off `rest`, and gives what it holds.
std::string_view take_code_span(std::string_view& rest) {
  const std::string_view ticks = rest.substr(0, rest.find_first_not_of('`'));
  const size_t close = text::find(rest, ticks, ticks.size());
  if (close == npos) {
    return "";
  }
  const std::string_view inside = rest.substr(ticks.size(), close - ticks.size());
  rest.remove_prefix(close + ticks.size());
  const bool is_padded =
      ticks.size() > 1 && inside.size() > 2 && inside.starts_with(' ') && inside.ends_with(' ');
  return is_padded ? inside.substr(1, inside.size() - 2) : inside;
}

std::string code_span(std::string_view name) {
  std::string ticks = "`";
  while (text::contains(name, ticks)) {
    ticks += '`';
  }
  return text::format("{0}{1}{2}{1}{0}", ticks, ticks.size() > 1 ? " " : "", name);
}

// Takes "(~N tok)" off the end of `rest`.
std::optional<int64_t> take_size(std::string_view& rest) {
  constexpr std::string_view unit = " tok)";
  const size_t open = rest.rfind("(~");
  if (open == npos || !rest.ends_with(unit)) {
    return std::nullopt;
  }
  const std::string_view digits = rest.substr(open + 2, rest.size() - unit.size() - open - 2);
  if (digits.empty() || digits.size() > 15 || digits.find_first_not_of("0123456789,") != npos) {
    return std::nullopt;
  }
  int64_t tokens = 0;
  for (const char digit : digits) {
    tokens = digit == ',' ? tokens : tokens * 10 + (digit - '0');
  }
  rest = rest.substr(0, open);
  return tokens;
}

} // namespace

std::optional<Entry> parse_entry(std::string_view line) {
  if (!text::starts_with_any(line, "- `|* `")) {
    return std::nullopt;
  }
  Entry entry;
  line = text::trim_end(line);
  std::string_view rest = line.substr(2);
  entry.name = take_code_span(rest);
  entry.tokens = take_size(rest);
  rest.remove_suffix(!entry.tokens && rest.ends_with(not_indexed) ? not_indexed.size() : 0);
  entry.before_size = text::trim_end({line.data(), rest.data() + rest.size()});

  rest = text::trim(rest);
  const bool has_separator = text::any_of_list("— – -- - :", ' ', [&](std::string_view separator) {
    const bool found = rest.starts_with(separator);
    rest.remove_prefix(found ? separator.size() : 0);
    return found;
  });
  entry.description = text::trim(rest);
  const bool is_entry = !entry.name.empty() && (has_separator || entry.tokens);
  return is_entry ? std::optional(entry) : std::nullopt;
}

std::string format_size(int64_t tokens) { return text::format("(~{} tok)", tokens); }

std::string format_entry(std::string_view name, std::string_view description, int64_t tokens) {
  return text::format("- {}{}{} {}", code_span(name), description.empty() ? "" : " — ", description,
                      format_size(tokens));
}

std::string fingerprint(std::string_view path, std::string_view description) {
  return text::content_hash(std::string(path).append("\n").append(description)).substr(0, 6);
}

} // namespace wolf::anatomy
