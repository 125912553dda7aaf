#include "util/shell/launchers.hpp"

#include "util/shell/commands.hpp"
#include "util/shell/quoted.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace wolf::shell {
namespace {

using CommandWords = std::span<const std::string>;

enum class Start : uint8_t {
  after_options,
  after_operand,  // direnv exec DIR COMMAND
  in_container,   // docker exec NAME COMMAND
  after_dashes,   // doppler run --config dev -- COMMAND
  unless_builtin, // pnpm prisma, but not pnpm add
};

struct Launcher {
  std::string_view programs;
  std::string_view actions{};
  std::string_view options_with_value{};
  Start start = Start::after_options;
};

constexpr std::string_view node_options =
    "-p --package -F --filter -C --dir --cwd --prefix --workspace --registry";
constexpr std::string_view python_options =
    "-p --python --with --with-requirements --with-editable --from --spec --extra --group "
    "--package --project --directory --env-file --index -C -e -n --name";
constexpr std::string_view docker_options =
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network "
    "--platform --entrypoint --mount -f --file --profile";
constexpr std::string_view folder_options =
    "-F --filter -C --dir --cwd --prefix --workspace --directory -r --recursive";
constexpr std::string_view builtins =
    "add audit bin cache config create env help import info init install link list ls node npm "
    "outdated pack patch pm prune publish remove rm unlink update upgrade version which why";

constexpr auto launchers = std::to_array<Launcher>({
    {"npx pnpx bunx", "", node_options},
    {"npm", "exec x", node_options},
    {"pnpm yarn bun", "exec dlx x run", node_options},
    {"yarn", "workspace", node_options, Start::in_container},
    {"pnpm yarn bun", "", node_options, Start::unless_builtin},
    {"uvx", "", python_options},
    {"uv poetry pipenv pipx pdm hatch rye pixi conda mamba micromamba", "run", python_options},
    {"bundle asdf rbenv pyenv", "exec"},
    {"go", "tool"},
    {"rtk", "proxy test err summary"},
    {"rtk corepack cross-env caffeinate"},
    {"direnv", "exec", "", Start::after_operand},
    {"mise aws-vault", "exec x", "", Start::after_dashes},
    {"doppler op infisical dotenvx", "run", "", Start::after_dashes},
    {"dotenv", "", "", Start::after_dashes},
    {"docker podman docker-compose", "exec run", docker_options, Start::in_container},
    {"kubectl", "exec", "-n --namespace -c --container --context", Start::in_container},
});

std::string as_script(CommandWords words) {
  std::string script;
  for (const std::string& word : words) {
    // What the shell would expand stays bare, so that it is still seen to.
    const bool is_plain =
        !word.empty() && word.find_first_of(" \t\r\n;&|()<>'\"`\\#") == std::string::npos;
    script += (is_plain ? word : shell::quoted(word)) + " ";
  }
  return script;
}

CommandWords after_options(CommandWords words, std::string_view with_value) {
  size_t at = 0;
  while (at < words.size() && words[at].starts_with('-')) {
    at += text::is_listed(words[at], with_value) ? 2U : 1U;
  }
  return words.subspan(std::min(at, words.size()));
}

std::optional<Launched> launched_as(const Launcher& launcher, CommandWords words) {
  std::string name(program_name(words[0]));
  CommandWords rest = after_options(words.subspan(1), launcher.options_with_value);
  const auto skip_word = [&] {
    rest = after_options(rest.subspan(rest.empty() ? 0 : 1), launcher.options_with_value);
  };
  if (launcher.start == Start::in_container && !rest.empty() && rest[0] == "compose") {
    skip_word();
  }
  if (!launcher.actions.empty()) {
    if (rest.empty() || !text::is_listed(rest[0], launcher.actions)) {
      return std::nullopt;
    }
    name += " " + rest[0];
    skip_word();
  }
  if (launcher.start == Start::after_dashes) {
    const auto dashes = std::ranges::find(words, "--");
    rest = dashes == words.end() ? CommandWords() : CommandWords(dashes + 1, words.end());
  } else if (launcher.start == Start::after_operand || launcher.start == Start::in_container) {
    skip_word();
  }
  if (rest.empty() ||
      (launcher.start == Start::unless_builtin && text::is_listed(rest[0], builtins))) {
    return std::nullopt;
  }
  const bool names_folder =
      std::ranges::any_of(words.first(words.size() - rest.size()), [](std::string_view word) {
        return text::is_listed(word.substr(0, word.find('=')), folder_options);
      });
  // As in prisma@5.
  const std::string program = rest[0].substr(0, rest[0].find('@', 1));
  return Launched{name, as_script({&program, 1}) + as_script(rest.subspan(1)),
                  names_folder || launcher.start == Start::in_container};
}

std::optional<Launched> launched_by_find(CommandWords words) {
  std::string script;
  for (auto at = words.begin(); at != words.end();) {
    if (text::is_listed(*at++, "-exec -execdir -ok -okdir")) {
      const auto end = std::find_if(
          at, words.end(), [](const std::string& word) { return word == ";" || word == "+"; });
      script += as_script({at, end}) + "\n";
      at = end;
    }
  }
  return script.empty() ? std::nullopt : std::optional(Launched{"find", script});
}

} // namespace

std::optional<Launched> launched_by(CommandWords words) {
  const std::string_view program = words.size() > 1 ? program_name(words[0]) : "";
  if (program == "find") {
    return launched_by_find(words);
  }
  if (program.starts_with("python")) {
    const auto flag = std::ranges::find(words, "-m");
    const bool runs_module =
        flag != words.end() && std::all_of(words.begin() + 1, flag,
                                           [](const std::string& word) { return word[0] == '-'; });
    return runs_module ? std::optional(Launched{std::string(program) + " -m",
                                                as_script({flag + 1, words.end()})})
                       : std::nullopt;
  }
  for (const Launcher& launcher : launchers) {
    if (auto launched = text::is_listed(program, launcher.programs) ? launched_as(launcher, words)
                                                                    : std::nullopt) {
      return launched;
    }
  }
  return std::nullopt;
}

} // namespace wolf::shell
