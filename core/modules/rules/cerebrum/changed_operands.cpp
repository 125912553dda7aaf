#include "modules/rules/cerebrum/changed_operands.hpp"

#include "util/platform/paths.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <map>

namespace wolf::cerebrum {
namespace {

class Arguments {
public:
  // `words` start with the program. `letters` and `names` are its options that take a value.
  explicit Arguments(std::span<const std::string> words, std::string_view letters = "",
                     std::string_view names = "") {
    bool has_options = true;
    for (size_t at = 1; at < words.size(); ++at) {
      const std::string& word = words[at];
      const auto next = [&] { return at + 1 < words.size() ? words[++at] : ""; };
      if (has_options && word == "--") {
        has_options = false;
      } else if (has_options && word.starts_with("--")) {
        const size_t sign = word.find('=');
        options_[word.substr(0, sign)] = sign != word.npos              ? word.substr(sign + 1)
                                         : text::is_listed(word, names) ? next()
                                                                        : "";
      } else if (has_options && word.starts_with('-')) {
        const size_t last = std::min(word.find_first_of(letters), word.size() - 1);
        for (const char letter : word.substr(1, last)) {
          options_[{'-', letter}];
        }
        if (letters.find(word[last]) != letters.npos) {
          options_[{'-', word[last]}] = last + 1 < word.size() ? word.substr(last + 1) : next();
        }
      } else if (!word.empty()) {
        operands.push_back(word);
      }
    }
  }

  // The values of those that are given among `options`, which spaces separate.
  std::vector<std::string> values(std::string_view options) const {
    std::vector<std::string> found;
    for (const auto& [option, value] : options_) {
      if (text::is_listed(option, options)) {
        found.push_back(value);
      }
    }
    return found;
  }

  bool has(std::string_view options) const { return !values(options).empty(); }

  std::vector<std::string> operands;

private:
  std::map<std::string, std::string> options_;
};

Operands copied(Arguments arguments, bool moves) {
  std::vector<std::string>& sources = arguments.operands;
  Operands changed{.is_recursive = moves};
  if (const auto folders = arguments.values("-t --target-directory"); !folders.empty()) {
    changed.destination = folders.front() + "/";
  } else if (sources.size() > 1) {
    changed.destination = sources.back() + (sources.size() > 2 ? "/" : "");
    sources.pop_back();
  } else {
    return {};
  }
  changed.sources = sources;
  changed.removed = moves ? sources : std::vector<std::string>();
  return changed;
}

Operands synced(std::span<const std::string> words) {
  const Arguments arguments(words, "ef", "--exclude --include --filter --exclude-from");
  if (arguments.has("-n --dry-run") || arguments.operands.size() < 2) {
    return {};
  }
  Operands changed{.sources = arguments.operands, .destination = arguments.operands.back()};
  changed.sources.pop_back();
  for (std::string& source : changed.sources) {
    source += source.ends_with('/') ? "." : "";
  }
  return changed;
}

// The first operand is the script, unless an option gives that.
Operands edited_in_place(Arguments arguments, bool is_in_place, std::string_view script_options) {
  if (!arguments.has(script_options) && !arguments.operands.empty()) {
    arguments.operands.erase(arguments.operands.begin());
  }
  return is_in_place ? Operands{.written = arguments.operands} : Operands();
}

// Without `--`, only its look tells a commit from a file.
bool is_other_commit(std::string_view word) {
  return text::is_listed(word, "main master") || text::starts_with_any(word, "origin/|upstream/") ||
         text::starts_with_any(word, "HEAD~|HEAD^|stash@") ||
         (word.size() >= 7 && word.find_first_not_of("0123456789abcdef") == word.npos);
}

Operands changed_by_git(std::span<const std::string> words) {
  const Arguments arguments(words, "s", "--source");
  if (arguments.has("-n --dry-run")) {
    return {};
  }
  if (words[0] == "rm") {
    return {.removed = arguments.operands, .is_recursive = arguments.has("-r")};
  }
  if (words[0] == "mv") {
    return copied(arguments, true);
  }
  // Taking a file back to HEAD is how a change that slipped through is undone.
  const auto source = arguments.values("-s --source");
  if (words[0] == "restore" && !source.empty() && source.front() != "HEAD") {
    return {.written = arguments.operands};
  }
  if (words[0] == "checkout" && words.size() > 3 && words[2] == "--" && words[1] != "HEAD" &&
      !words[1].starts_with('-')) {
    return {.written = {words.begin() + 3, words.end()}};
  }
  if (words[0] == "checkout" && words.size() > 2 && is_other_commit(words[1])) {
    return {.written = Arguments(words.subspan(1), "bB").operands};
  }
  return {};
}

// Formatters and linters change the files that they are given, if they are told to.
Operands reformatted(std::string_view program, std::span<const std::string> words) {
  const Arguments arguments(words, "c", "--config --ignore-path --ignore-pattern --exclude");
  const bool formats = text::is_listed(program, "black isort rustfmt") ||
                       (program == "ruff" && words.size() > 1 && words[1] == "format");
  const bool rewrites =
      (text::is_listed(program, "prettier eslint biome stylelint ruff markdownlint") &&
       arguments.has("--write --fix")) ||
      (text::is_listed(program, "gofmt goimports gofumpt shfmt prettier") && arguments.has("-w")) ||
      (text::is_listed(program, "clang-format yq") && arguments.has("-i --inplace")) ||
      (formats && !arguments.has("--check --diff"));
  return rewrites ? Operands{.written = arguments.operands} : Operands();
}

} // namespace

Operands changed_operands(std::span<const std::string> words) {
  const std::string_view program = words.empty() ? "" : shell::program_name(words[0]);
  if (text::is_listed(program, "rm unlink shred trash rimraf")) {
    const Arguments arguments(words);
    return {.removed = arguments.operands,
            .is_recursive =
                arguments.has("-r -R --recursive") || text::is_listed(program, "trash rimraf")};
  }
  if (text::is_listed(program, "gzip gunzip bzip2 bunzip2 xz unxz")) {
    const Arguments arguments(words, "ST");
    return arguments.has("-c -k -l -t --stdout --keep --list --test")
               ? Operands()
               : Operands{.removed = arguments.operands};
  }
  if (text::is_listed(program, "cp mv ln install")) {
    return copied(Arguments(words, "tSmog", "--target-directory --suffix"), program == "mv");
  }
  if (text::is_listed(program, "tee sponge touch truncate")) {
    return {.written = Arguments(words, "rdts", "--reference --date --size").operands};
  }
  if (text::is_listed(program, "sed gsed")) {
    const Arguments arguments(words, "efl", "--expression --file");
    return edited_in_place(arguments, arguments.has("-i -I --in-place"),
                           "-e -f --expression --file");
  }
  if (text::is_listed(program, "perl ruby")) {
    const Arguments arguments(words, "eEMmIr");
    // After a script's name, -i is the script's own.
    const bool edits = arguments.has("-i") && arguments.has("-e -E -p -n");
    return edited_in_place(arguments, edits, "-e -E");
  }
  if (text::is_listed(program, "awk gawk")) {
    const Arguments arguments(words, "ifvF");
    return edited_in_place(arguments, std::ranges::count(arguments.values("-i"), "inplace") > 0,
                           "-f");
  }
  if (text::is_listed(program, "curl sort")) {
    return {.written = Arguments(words, "o", "--output").values("-o --output")};
  }
  if (program == "wget") {
    return {.written = Arguments(words, "O", "--output-document").values("-O --output-document")};
  }
  if (program == "dd") {
    const auto output = std::ranges::find_if(
        words, [](const std::string& word) { return word.starts_with("of="); });
    return output == words.end() ? Operands() : Operands{.written = {output->substr(3)}};
  }
  if (program == "patch") {
    const Arguments arguments(words, "idpor");
    return arguments.operands.empty() || arguments.has("--dry-run")
               ? Operands()
               : Operands{.written = {arguments.operands.front()}};
  }
  if (const GitCall git = git_call(words); !git.words.empty()) {
    return changed_by_git(git.words);
  }
  return program == "rsync" ? synced(words) : reformatted(program, words);
}

GitCall git_call(std::span<const std::string> words) {
  if (words.empty() || shell::program_name(words[0]) != "git") {
    return {};
  }
  GitCall git{.folder = ".", .words = words.subspan(1)};
  while (!git.words.empty() && git.words[0].starts_with('-')) {
    const bool has_value =
        git.words.size() > 1 && text::is_listed(git.words[0], "-C -c --git-dir --work-tree");
    if (has_value && git.words[0] == "-C") {
      git.folder = git.folder == "." ? git.words[1] : platform::join_path(git.folder, git.words[1]);
    }
    git.words = git.words.subspan(has_value ? 2 : 1);
  }
  return git;
}

} // namespace wolf::cerebrum
