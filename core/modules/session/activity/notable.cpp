#include "modules/session/activity/notable.hpp"

#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>

namespace wolf::activity {
namespace {

using Words = std::span<const std::string>;

// Lists of words, with a space around each.
struct Tool {
  std::string_view programs;
  std::string_view subcommands{}; // None: every run is notable.
};

constexpr auto tools = std::to_array<Tool>({
    {" make ninja cmake ctest meson bazel gradle gradlew mvn mvnw msbuild xcodebuild tsc webpack "},
    {" pytest tox nox unittest jest vitest mocha rspec phpunit "},
    {" git ", " commit push pull merge rebase revert cherry-pick reset "},
    {" npm pnpm yarn bun deno ",
     " install i ci add remove uninstall update upgrade build test t publish deploy "},
    {" pip pip3 pipx uv poetry pipenv conda mamba gem bundle composer apt apt-get brew dnf yum "
     "apk ",
     " install uninstall add remove require sync update upgrade build publish "},
    {" cargo go dotnet swift zig mix flutter dart rake rails just next vite playwright ",
     " build test nextest install add get publish compile "},
    {" docker podman docker-compose ", " build push up "},
    {" terraform kubectl helm ", " apply destroy install upgrade "},
});

// These run the tool that follows them.
constexpr std::string_view launchers = " npx bunx uvx python python3 py ";
constexpr std::string_view launching_subcommands = " run exec dlx ";
constexpr std::string_view command_groups = " compose buildx pip ";
constexpr std::string_view options_with_value =
    " -C -c -f -w --prefix --filter --workspace --cwd --dir --git-dir --work-tree ";
constexpr size_t most_words = 32;
constexpr size_t most_bytes = 1U << 20U;

// From the first word after the first that is no option.
Words operands(Words words) {
  size_t at = 1;
  while (at < words.size() && (words[at].starts_with('-') || words[at].starts_with('+'))) {
    at += text::is_listed(words[at], options_with_value) ? 2U : 1U;
  }
  return words.subspan(std::min(at, words.size()));
}

// The script "test:unit" counts as "test".
bool runs_subcommand(Words words, const Tool& tool) {
  return !words.empty() &&
         text::is_listed(words[0].substr(0, words[0].find(':')), tool.subcommands);
}

bool runs_notable_tool(Words words) {
  if (words.empty()) {
    return false;
  }
  const std::string_view program = shell::program_name(words[0]);
  const Words rest = operands(words);
  if (text::is_listed(program, launchers) || program.starts_with("python3.")) {
    return runs_notable_tool(rest);
  }
  const auto* tool = std::ranges::find_if(
      tools, [program](const Tool& each) { return text::is_listed(program, each.programs); });
  if (tool == tools.end()) {
    return false;
  }
  if (tool->subcommands.empty() || runs_subcommand(rest, *tool)) {
    return true;
  }
  if (!rest.empty() && (text::is_listed(rest[0], launching_subcommands) ||
                        text::is_listed(rest[0], command_groups))) {
    return runs_subcommand(operands(rest), *tool) || runs_notable_tool(operands(rest));
  }
  return text::is_listed(program, " pnpm yarn bun ") &&
         (words.size() == 1 || runs_notable_tool(rest));
}

bool only_asks(Words words) {
  return std::ranges::any_of(
      words, [](const std::string& word) { return word == "--help" || word == "--version"; });
}

} // namespace

bool is_notable(std::string_view script) {
  return std::ranges::any_of(
      shell::parse(script.substr(0, most_bytes)), [](const shell::Command& command) {
        const Words words = shell::program_words(command);
        return !only_asks(words) &&
               runs_notable_tool(words.first(std::min(words.size(), most_words)));
      });
}

} // namespace wolf::activity
