#include "util/shell/effects.hpp"

#include "util/platform/roots.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace wolf::shell {
namespace {

using Phrase = std::span<const std::string>;

constexpr size_t longest_judged = 64U << 10U;

constexpr std::string_view printers =
    "cat head tail nl tac less more bat cut sort uniq diff column strings xxd od hexdump";
// Their first operand is a pattern or a program.
constexpr std::string_view searchers = "grep egrep fgrep rg ag sed gsed awk gawk jq yq";
constexpr std::string_view other_readers =
    ": [ [[ basename cd cmp comm date df dirname du echo exit export false fd file find kill ls "
    "lsof popd printenv printf ps pushd pwd read readlink realpath set sleep stat test tr tree "
    "true type uname wc which whoami";
constexpr std::string_view checkers =
    "ctest eslint golangci-lint jest mocha mypy ninja phpunit pyright pytest rspec shellcheck "
    "staticcheck tox tsc vitest";
constexpr std::string_view task_runners = "bun cargo deno dotnet go gradle gradlew just make mise "
                                          "mix mvn npm nx pnpm ruff swift turbo yarn";
constexpr std::string_view checking_tasks = "build check clippy lint test tests typecheck vet";

bool has_word(Phrase words, std::string_view list) {
  return std::ranges::any_of(words,
                             [&](const std::string& word) { return text::is_listed(word, list); });
}

// As the i in `sed -Ei.bak`.
bool has_letter(Phrase words, std::string_view letters) {
  return std::ranges::any_of(words, [&](const std::string& word) {
    return word.starts_with('-') && !word.starts_with("--") &&
           word.find_first_of(letters) != word.npos;
  });
}

// For a program that otherwise only prints.
bool is_told_to_write(std::string_view program, Phrase words) {
  const auto holds = [&](std::string_view parts) {
    return std::ranges::any_of(
        words, [&](const std::string& word) { return text::contains_any(word, parts); });
  };
  if (text::is_listed(program, "sed gsed yq")) {
    return has_letter(words, "iI") || holds("--in");
  }
  if (text::is_listed(program, "awk gawk")) {
    return holds("inplace|system(|> \"|>\"");
  }
  return (program == "sort" && has_letter(words, "o")) ||
         (program == "find" && has_word(words, "-delete -fprint")) ||
         (program == "fd" && (has_letter(words, "xX") || holds("--exec")));
}

bool only_checks(std::string_view program, Phrase words, bool is_launched) {
  const auto is_checking = [](std::string_view task) {
    return text::is_listed(task.substr(0, task.find(':')), checking_tasks);
  };
  const auto mends = [](const std::string& word) {
    return word == "-u" || word == "format" || word.ends_with(":fix") ||
           text::starts_with_any(word, "--fix|--write|--update|-update|--snapshot-update");
  };
  return (text::is_listed(program, checkers) ||
          ((is_launched || text::is_listed(program, task_runners)) &&
           std::ranges::any_of(words, is_checking))) &&
         std::ranges::none_of(words, mends);
}

// From git's subcommand on.
Phrase past_git_options(Phrase words) {
  words = words.subspan(1);
  while (!words.empty() && words[0].starts_with('-')) {
    const bool has_value = text::is_listed(words[0], "-C -c --git-dir --work-tree");
    words = words.subspan(std::min<size_t>(has_value ? 2 : 1, words.size()));
  }
  return words;
}

Effects effects_of_git(Phrase words) {
  const std::string_view action = words.empty() ? std::string_view() : words[0];
  const bool only_branches = words.size() == 3 && text::is_listed(words[1], "-b -c");
  if (text::is_listed(action, "am bisect checkout cherry-pick clean clone merge pull rebase reset "
                              "restore revert sparse-checkout stash submodule switch worktree")) {
    const auto names_a_source = [](const std::string& word) {
      return word.starts_with("--source");
    };
    return {.restores = !only_branches,
            .merges = !text::is_listed(action, "checkout reset restore switch") ||
                      has_word(words, "-m --merge -s") ||
                      std::ranges::any_of(words, names_a_source)};
  }
  if (text::is_listed(action, "apply mv rm")) {
    return {.writing = Writing::likely, .stages = true};
  }
  // A commit may run a formatter.
  return {.writing = action == "commit" ? Writing::seldom : Writing::never,
          .stages = text::is_listed(action, "add commit")};
}

Effects effects_of_command(const Command& command) {
  const Phrase words = program_words(command);
  const std::string_view program = words.empty() ? ":" : program_name(words[0]);
  if (program == "git") {
    return effects_of_git(past_git_options(words));
  }
  if (program == "gh") {
    const bool restores = has_word(words, "checkout clone merge sync");
    return {.writing = has_word(words, "download") ? Writing::likely : Writing::never,
            .restores = restores,
            .merges = restores};
  }
  if (only_checks(program, words, !command.launcher.empty())) {
    return {.writing = Writing::seldom};
  }
  const bool reads = command.link == Link::runs_next || text::is_listed(program, printers) ||
                     text::is_listed(program, searchers) || text::is_listed(program, other_readers);
  return {.writing = reads && !is_told_to_write(program, words) ? Writing::never : Writing::likely};
}

// An option's value stays among them, and is then found to be no file.
std::vector<std::string> printed_operands(Phrase words) {
  const std::string_view program = program_name(words[0]);
  const bool searches = text::is_listed(program, searchers);
  const bool only_counts = text::is_listed(program, "grep egrep fgrep rg ag") &&
                           (has_letter(words, "lLcq") || has_word(words, "--count --files"));
  if (program == "git") {
    words = past_git_options(words);
    if (words.empty() || !text::is_listed(words[0], "blame diff grep show")) {
      return {};
    }
  } else if ((!searches && !text::is_listed(program, printers)) || only_counts ||
             is_told_to_write(program, words)) {
    return {};
  }
  std::vector<std::string> operands;
  for (const std::string& word : words.subspan(1)) {
    if (!word.starts_with('-')) {
      // As in `git show HEAD:src/a.js`.
      operands.push_back(program == "git" ? word.substr(word.find(':') + 1) : word);
    }
  }
  operands.erase(operands.begin(), operands.begin() + (searches && !operands.empty() ? 1 : 0));
  return operands;
}

} // namespace

Effects effects_of(std::string_view script) {
  Effects all{.writing = script.size() > longest_judged ? Writing::likely : Writing::never};
  for (const Command& command : parse_with_launchers(script.substr(0, longest_judged))) {
    const Effects one = effects_of_command(command);
    all.writing = command.outputs.empty() ? std::max(all.writing, one.writing) : Writing::likely;
    all.restores |= one.restores;
    all.merges |= one.merges;
    all.stages |= one.stages;
  }
  return all;
}

std::vector<std::string> printed_paths(std::string_view script) {
  std::vector<std::string> paths;
  // One for each open subshell. None where a `cd` has led to a folder that is not spelled out.
  std::vector<std::optional<std::string>> folders = {""};
  for (const Command& command : parse(script.substr(0, longest_judged))) {
    folders.resize(command.depth + 1, std::optional(folders.back()));
    const auto placed = [&](const std::string& word) -> std::optional<std::string> {
      if (word.starts_with('~') || text::contains(word, "$")) {
        return std::nullopt;
      }
      return platform::is_absolute(word) ? word
             : folders.back()            ? std::optional(*folders.back() + word)
                                         : std::nullopt;
    };
    const Phrase words = program_words(command);
    if (words.empty() || !command.output_file.empty() || command.substituted) {
      continue;
    }
    if (text::is_listed(words[0], "cd pushd popd")) {
      constexpr size_t longest_folder = 4096;
      const bool is_named = words.size() > 1 && words.back() != "-" &&
                            (!folders.back() || folders.back()->size() < longest_folder ||
                             platform::is_absolute(words.back()));
      folders.back() = is_named ? placed(words.back() + "/") : std::nullopt;
      continue;
    }
    for (const std::string& word : printed_operands(words)) {
      if (std::optional<std::string> path = placed(word)) {
        paths.push_back(std::move(*path));
      }
    }
  }
  return paths;
}

} // namespace wolf::shell
