#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf::shell {
namespace {

using Arguments = std::span<const std::string>;

// A program or keyword that runs the words after its own options.
struct Wrapper {
  std::string_view name;
  std::string_view letters_with_value{};
  size_t operands = 0;
};

constexpr auto wrappers = std::to_array<Wrapper>({
    {"!"},
    {"{"},
    {"if"},
    {"then"},
    {"elif"},
    {"else"},
    {"while"},
    {"until"},
    {"do"},
    {"builtin"},
    {"command"},
    {"nohup"},
    {"setsid"},
    {"doas", "uC"},
    {"env", "uC"},
    {"exec", "a"},
    {"function", "", 1},
    {"ionice", "cn"},
    {"nice", "n"},
    {"stdbuf", "ioe"},
    {"sudo", "ugCDhpRrTtU"},
    {"time", "fo"},
    {"timeout", "sk", 1},
    {"watch", "n"},
    {"xargs", "adEILnPs"},
});
constexpr auto long_options_with_value = std::to_array<std::string_view>(
    {"--user", "--group", "--chdir", "--unset", "--signal", "--kill-after", "--max-args",
     "--max-procs", "--delimiter", "--adjustment", "--interval"});
constexpr auto keywords_without_program =
    std::to_array<std::string_view>({"}", "fi", "done", "esac", "for", "select", "case"});

bool is_assignment(std::string_view word) {
  const auto name_size =
      static_cast<size_t>(std::ranges::find_if_not(word, text::is_word) - word.begin());
  const std::string_view rest = word.substr(name_size);
  return name_size > 0 && !text::is_digit(word[0]) &&
         (rest.starts_with('=') || rest.starts_with("+="));
}

bool takes_next_word(const Wrapper& wrapper, std::string_view option) {
  if (option.starts_with("--")) {
    return std::ranges::count(long_options_with_value, option) != 0;
  }
  return option.find_first_of(wrapper.letters_with_value) == option.size() - 1;
}

Arguments past(const Wrapper& wrapper, Arguments words) {
  size_t at = 1;
  while (at < words.size() && words[at].starts_with('-')) {
    if (wrapper.name == "command" && text::lower(words[at]) == "-v") {
      return {}; // Only looks the program up.
    }
    at += takes_next_word(wrapper, words[at]) ? 2U : 1U;
  }
  return words.subspan(std::min(at + wrapper.operands, words.size()));
}

} // namespace

std::string_view program_name(std::string_view word) { return word.substr(word.rfind('/') + 1); }

Arguments program_words(const Command& command) {
  Arguments words = command.words;
  while (!words.empty()) {
    const auto* wrapper = std::ranges::find(wrappers, program_name(words[0]), &Wrapper::name);
    if (is_assignment(words[0])) {
      words = words.subspan(1);
    } else if (wrapper != wrappers.end()) {
      words = past(*wrapper, words);
    } else {
      return std::ranges::count(keywords_without_program, words[0]) != 0 ? Arguments() : words;
    }
  }
  return words;
}

} // namespace wolf::shell
