#include "util/shell/plain_read.hpp"

#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"

#include <charconv>

namespace wolf::shell {
namespace {

using Options = std::span<const std::string>;

constexpr size_t longest_script = 4200; // The longest path, and a little.
constexpr uint32_t default_head_lines = 10;

std::optional<uint32_t> line_number(std::string_view digits) {
  uint32_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  return error == std::errc() && stop == end && number > 0 ? std::optional(number) : std::nullopt;
}

std::optional<uint32_t> head_lines(Options options) {
  if (options.empty()) {
    return default_head_lines;
  }
  if (options.size() == 2 && options[0] == "-n") {
    return line_number(options[1]);
  }
  if (options.size() == 1 && options[0].starts_with('-')) {
    return line_number(std::string_view(options[0]).substr(options[0].starts_with("-n") ? 2 : 1));
  }
  return std::nullopt;
}

std::optional<PlainRead> sed_read(Options options, const std::string& path) {
  if (options.size() != 2 || options[0] != "-n" || !options[1].ends_with('p')) {
    return std::nullopt;
  }
  const std::string_view range(options[1].data(), options[1].size() - 1);
  const std::string_view end = range.substr(range.find(',') + 1); // Without a comma, all of it.
  const auto first = line_number(range.substr(0, range.find(',')));
  const auto last = line_number(end);
  if (first && end == "$") {
    return PlainRead{path, *first, 0};
  }
  if (first && last && *first <= *last) {
    return PlainRead{path, *first, *last};
  }
  return std::nullopt;
}

} // namespace

std::optional<PlainRead> plain_read(std::string_view script) {
  if (script.size() > longest_script || text::trim_end(script).ends_with('&')) {
    return std::nullopt;
  }
  const std::vector<Command> commands = parse(script);
  if (commands.size() != 1 || commands[0].redirected || commands[0].expands) {
    return std::nullopt;
  }
  const std::vector<std::string>& words = commands[0].words;
  const std::string& path = words.back();
  if (words.size() < 2 || path.empty() || path.starts_with('-')) {
    return std::nullopt;
  }
  const std::string_view program = program_name(words[0]);
  const Options options = Options(words).subspan(1, words.size() - 2);
  if (program == "cat" && options.empty()) {
    return PlainRead{path};
  }
  if (const auto lines = head_lines(options); program == "head" && lines) {
    return PlainRead{path, 1, *lines};
  }
  return program == "sed" ? sed_read(options, path) : std::nullopt;
}

} // namespace wolf::shell
