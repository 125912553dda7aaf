#include "modules/rules/cerebrum/shell_steps.hpp"

#include "modules/rules/cerebrum/changed_operands.hpp"
#include "modules/rules/cerebrum/inline_programs.hpp"
#include "modules/rules/cerebrum/scope.hpp"
#include "util/git/folders.hpp"
#include "util/ignore/patterns.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/roots.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <openwolf/boundary.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace wolf::cerebrum {
namespace {

using platform::join_path;
using Spellings = std::vector<std::string>;

// These keep a hook quick whatever it is given.
constexpr size_t most_spellings = 256;
constexpr size_t longest_spelling = 4096;
constexpr size_t most_paths = 5000;

class Course {
public:
  explicit Course(const std::string& folder) : shells_{{.folder = folder}} {}

  Step take(const shell::Command& command) {
    enter_shell_of(command);
    const std::span<const std::string> words = shell::program_words(command);
    step_ = {.folder = command.elsewhere ? std::nullopt : shells_.back().folder};
    if (command.elsewhere || paths_ > most_paths) {
      return step_;
    }
    // What `find` gives goes to its own -exec or straight to xargs. A filter may drop any of it.
    const bool is_fed =
        std::exchange(pipes_names_, false) && std::ranges::count(command.words, "xargs") > 0;
    if (!is_fed && command.launcher.empty()) {
      found_.clear();
    }
    expands_ = true;
    for (const std::string& output : command.outputs) {
      add_written(output);
    }
    const GitCall git = git_call(words);
    // Git expands a glob itself, so also one in quotes.
    expands_ = command.expands || !git.words.empty();
    if (words.empty() || words[0] == "export") {
      assign(command.words);
    } else if (text::is_listed(words[0], "cd pushd popd")) {
      change_folder(words);
    } else if (shell::program_name(words[0]) == "find") {
      take_find(words);
      pipes_names_ = command.piped && std::ranges::count(words, "-exec") == 0;
    } else if (words[0] == "echo" && command.piped) {
      take_names(words.subspan(1));
      pipes_names_ = true;
    } else {
      step_.folder = git.words.empty() ? step_.folder : folder_named(git.folder);
      add_operands(is_fed ? changed_when_fed(words) : changed_operands(words));
      add_operands({.written = changed_by_inline_program(command)});
    }
    const bool finds_top = std::ranges::count(git.words, "--show-toplevel") > 0 && step_.folder;
    substitution_ = finds_top ? git::tree_holding(*step_.folder) : std::nullopt;
    return step_;
  }

private:
  struct Shell {
    size_t start = 0;
    std::optional<std::string> folder{};
    std::optional<std::string> earlier{};
  };

  // A `cd` ends with its subshell.
  void enter_shell_of(const shell::Command& command) {
    const bool is_same = command.depth == 0 || (command.depth < shells_.size() &&
                                                shells_[command.depth].start == command.subshell);
    shells_.resize(std::min(shells_.size(), command.depth + (is_same ? 1 : 0)));
    const Shell inner{.start = command.subshell, .folder = shells_.back().folder};
    shells_.resize(command.depth + 1, inner);
  }

  void assign(std::span<const std::string> words) {
    const auto loop = std::ranges::find(words, "for");
    if (words.end() - loop > 2) {
      Spellings values;
      for (const std::string& word : std::span(loop + 3, words.end())) {
        std::ranges::move(values.size() < most_spellings ? spellings_of(word) : Spellings(),
                          std::back_inserter(values));
      }
      variables_[loop[1]] = values;
      return;
    }
    for (const std::string& word : words) {
      if (const size_t sign = word.find('='); sign != word.npos) {
        variables_[word.substr(0, sign)] = spellings_of(word.substr(sign + 1));
      }
    }
  }

  void change_folder(std::span<const std::string> words) {
    Shell& shell = shells_.back();
    const bool goes_back = words[0] == "popd" || words.back() == "-";
    const std::optional<std::string> folder = goes_back ? shell.earlier
                                              : words.size() > 1
                                                  ? folder_named(words.back())
                                                  : std::optional(platform::home_folder());
    shell.earlier = std::exchange(shell.folder, folder);
  }

  std::optional<std::string> folder_named(const std::string& word) {
    const Spellings paths = paths_of(word);
    return paths.size() == 1 && paths.front().size() <= longest_spelling
               ? std::optional(platform::normal_path(paths.front()))
               : std::nullopt;
  }

  Spellings values_of(const std::string& name) const {
    if (const auto known = variables_.find(name); known != variables_.end()) {
      return known->second;
    }
    const std::optional<std::string> value = name == "()"     ? substitution_
                                             : name == "PWD"  ? step_.folder
                                             : name == "HOME" ? platform::home_folder()
                                                              : std::optional<std::string>();
    return value ? Spellings{*value} : Spellings();
  }

  // With its variables filled in. An unknown one stays as written, since gen/$name is still in
  // gen; but nothing is known of a word that starts with one.
  Spellings spellings_of(std::string word) const {
    if (!expands_ || word.size() > longest_spelling) {
      return {word};
    }
    word = word == "~" || word.starts_with("~/") ? "$HOME" + word.substr(1) : word;
    Spellings done = {""};
    size_t copied = 0;
    for (size_t at = word.find('$'); at != word.npos; at = word.find('$', at + 1)) {
      const size_t begin = at + (word[at + 1] == '{' ? 2 : 1);
      size_t end = begin + (word.compare(begin, 2, "()") == 0 ? 2 : 0);
      while (word[begin] != '(' && text::is_word(word[end])) {
        ++end;
      }
      const bool is_plain = begin == at + 1 || word[end] == '}';
      const Spellings values = is_plain ? values_of(word.substr(begin, end - begin)) : Spellings();
      if (values.empty() && at > 0) {
        continue;
      }
      Spellings longer;
      for (const std::string& start : done) {
        for (const std::string& value : values) {
          if (longer.size() < most_spellings && start.size() < longest_spelling) {
            longer.push_back(start + word.substr(copied, at - copied) + value);
          }
        }
      }
      done = std::move(longer);
      copied = end + (begin - at - 1);
    }
    for (std::string& start : done) {
      start += word.substr(copied);
    }
    return done;
  }

  // A glob that matches nothing stays as it is, as in the shell.
  Spellings matches_of(const std::string& glob) {
    if (glob.find_first_of("*?[") == glob.npos || platform::link_info(glob)) {
      return {glob};
    }
    const size_t start = glob.rfind('/', glob.find_first_of("*?[")) + 1;
    Spellings found = {glob.substr(0, start)};
    for (const std::string_view part : text::split(std::string_view(glob).substr(start), '/')) {
      Spellings deeper;
      for (const std::string& folder : found) {
        if (part.find_first_of("*?[") == part.npos ||
            platform::link_info(join_path(folder, part))) {
          deeper.push_back(join_path(folder, part));
        } else if (platform::is_folder(folder) && ++paths_ < most_paths) {
          for (const platform::FolderEntry& entry : platform::list_folder(folder)) {
            if ((part[0] == '.' || entry.name[0] != '.') && name_matches(part, entry.name)) {
              deeper.push_back(join_path(folder, entry.name));
            }
          }
        }
      }
      found = std::move(deeper);
    }
    std::erase_if(found, [](const std::string& path) { return !platform::link_info(path); });
    return found.empty() ? Spellings{glob} : found;
  }

  Spellings paths_of(const std::string& word) {
    Spellings paths;
    for (const std::string& spelling : spellings_of(word)) {
      const bool has_braces = expands_ && text::contains(spelling, "{");
      for (const std::string& each : has_braces ? single_globs(spelling) : Spellings{spelling}) {
        if (each.empty() || each.size() > longest_spelling || ++paths_ > most_paths ||
            (!step_.folder && !platform::is_absolute(each))) {
          continue;
        }
        const std::string path = join_path(step_.folder.value_or(""), each);
        try {
          std::ranges::move(expands_ ? matches_of(path) : Spellings{path},
                            std::back_inserter(paths));
        } catch (const Error&) {
          paths.push_back(path); // The shell cannot list that folder either.
        }
      }
    }
    return paths;
  }

  // Only the tests that are understood can narrow the search. With any other, all that is known is
  // that the files lie in its folders.
  void take_find(std::span<const std::string> words) {
    const auto tests = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
      return word.starts_with('-') || word == "(" || word == "!";
    });
    std::string name = "*";
    bool is_understood = true;
    for (auto at = tests; at != words.end() && !text::is_listed(*at, "-exec -execdir"); ++at) {
      if (at + 1 != words.end() && (*at == "-name" || (*at == "-type" && at[1] != "d"))) {
        name = *at == "-name" ? at[1] : name;
        ++at;
      } else {
        is_understood &= text::is_listed(*at, "-delete -depth -print -print0");
      }
    }
    found_.clear();
    for (const std::string& start :
         tests == words.begin() + 1 ? Spellings{"."} : Spellings(words.begin() + 1, tests)) {
      for (const std::string& path : paths_of(start)) {
        found_.push_back(is_understood ? Target{path, path, name} : Target{path + "/*"});
      }
    }
    if (std::ranges::count(words, "-delete") > 0) {
      add_found();
    }
  }

  void take_names(std::span<const std::string> words) {
    for (const std::string& word : words) {
      for (const std::string& path : paths_of(word)) {
        found_.push_back({path});
      }
    }
  }

  // Without -I, xargs puts the names last.
  static Operands changed_when_fed(std::span<const std::string> words) {
    Spellings fed(words.begin(), words.end());
    if (std::ranges::count(fed, "{}") == 0 &&
        !text::is_listed(shell::program_name(fed[0]), "cp mv ln install rsync")) {
      fed.emplace_back("{}");
    }
    return changed_operands(fed);
  }

  void add_found() {
    std::ranges::move(std::exchange(found_, {}), std::back_inserter(step_.targets));
  }

  void add_written(const std::string& word) {
    if (word == "{}") {
      return add_found();
    }
    for (const std::string& path : paths_of(word)) {
      if (!path.starts_with("/dev/")) {
        // A write goes through a link, and a formatter through a folder.
        step_.targets.push_back(
            {platform::real_path(path) + (platform::is_folder(path) ? "/*" : "")});
      }
    }
  }

  void add_operands(const Operands& operands) {
    for (const std::string& word : operands.written) {
      add_written(word);
    }
    for (const std::string& word : operands.removed) {
      if (word == "{}") {
        add_found();
        continue;
      }
      for (const std::string& path : paths_of(word)) {
        step_.targets.push_back({path, operands.is_recursive ? path : ""});
      }
    }
    const Spellings destinations = paths_of(operands.destination);
    for (const std::string& word : destinations.empty() ? Spellings() : operands.sources) {
      const std::string& destination = destinations.back();
      const bool is_folder =
          operands.destination.ends_with('/') || platform::is_folder(destination);
      const Spellings sources = paths_of(word);
      for (const std::string& source : sources.empty() ? Spellings{word} : sources) {
        const std::string path =
            is_folder ? join_path(destination, platform::file_name_of(source)) : destination;
        step_.targets.push_back({platform::real_path(path),
                                 !sources.empty() && platform::is_folder(source) ? source : ""});
      }
    }
  }

  std::vector<Shell> shells_;
  std::map<std::string, Spellings> variables_;
  std::optional<std::string> substitution_; // What the last command printed, if that is known.
  std::vector<Target> found_;               // What the last `find` gives for {}.
  size_t paths_ = 0;
  Step step_;
  bool expands_ = false;
  bool pipes_names_ = false; // The last command sends `found_` down a pipe.
};

} // namespace

std::vector<Step> steps_of(const std::vector<shell::Command>& commands, const std::string& folder) {
  Course course(folder);
  std::vector<Step> steps;
  for (const shell::Command& command : commands) {
    steps.push_back(course.take(command));
  }
  return steps;
}

bool name_matches(std::string_view glob, std::string_view name) {
  return ignore::Patterns("/" + std::string(glob), platform::is_windows).match(name, false) ==
         ignore::Match::ignored;
}

} // namespace wolf::cerebrum
