#include "modules/privacy/reach.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/shell/commands.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::privacy {
namespace {

using Words = std::span<const std::string>;

constexpr std::string_view printers = " awk bat batcat cat column comm cut diff egrep expand fgrep "
                                      "fmt fold gawk grep head jq less more nl paste pr rg ag ack "
                                      "sed sort strings tac tail tr uniq ";
constexpr std::string_view searchers = " grep egrep fgrep rg ag ack ";
constexpr std::string_view harmless = " [ basename cd date dirname du echo false file find ls "
                                      "printf pwd stat test tree true wc which ";
constexpr std::string_view interpreters = " bun deno node perl php python python3 ruby ";
constexpr std::string_view git_readers =
    " annotate blame cat-file diff diff-tree grep log ls-files ls-tree rev-parse show status ";

bool has_any(Words words, std::string_view options) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.starts_with('-') && text::is_listed(word.substr(0, word.find('=')), options);
  });
}

// As the r of -rn.
bool has_letter(Words words, std::string_view letters) {
  return std::ranges::any_of(words, [&](std::string_view word) {
    return word.starts_with('-') && !word.starts_with("--") &&
           word.find_first_of(letters) != word.npos;
  });
}

// Such as -rl, but not the pattern in -eclient.
bool prints_no_lines(Words words) {
  return has_any(words, " --count --files --files-with-matches --files-without-match --quiet "
                        "--name-only ") ||
         std::ranges::any_of(words, [](std::string_view word) {
           return word.starts_with('-') && word.find_first_of("lcq") != word.npos &&
                  word.find_first_not_of("lcqrRiwnEFI", 1) == word.npos;
         });
}

bool leaves_notes_out(Words words) {
  bool includes_some = false;
  bool includes_notes = false;
  for (size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    const bool excludes = word.starts_with("--exclude-dir") || words[at - 1] == "--exclude-dir" ||
                          word.starts_with('!') || word.starts_with(":!") ||
                          word.starts_with(":(exclude)");
    if (excludes && text::contains(word, ".wolf") && !text::contains(word, ".md")) {
      return true;
    }
    if (word.starts_with("--include=") || text::is_listed(words[at - 1], " --include -name ")) {
      includes_some = true;
      includes_notes |= text::contains(word, "md") || text::contains(word, "json") ||
                        word.ends_with('*') || text::contains(word, ".wolf");
    }
  }
  return includes_some && !includes_notes && !has_any(words, " -not -prune ") &&
         std::ranges::count(words, "!") == 0;
}

// The first operand of a search is its pattern, whichever file has that name.
Words after_pattern(Words words) {
  const auto pattern = std::find_if(words.begin() + 1, words.end(),
                                    [](const std::string& word) { return !word.starts_with('-'); });
  return pattern == words.end() || has_any(words, " -f ") ? words.subspan(1)
                                                          : Words(pattern + 1, words.end());
}

class Walk {
public:
  Walk(std::string_view script, std::string_view folder)
      : script_(script), folders_{std::string(folder)} {}

  Reach run() && {
    size_t before_pipeline = 0;
    for (const shell::Command& command : shell::parse(script_)) {
      const Words words = shell::program_words(command);
      const std::string_view program = words.empty() ? "" : shell::program_name(words[0]);
      take(command, program, words);
      const bool filters = program == "openwolf" && words.size() > 1 && words[1] == "filter";
      if (filters || program == "wc" ||
          (!command.output_file.empty() && !command.output_file.starts_with("/dev/std"))) {
        reach_.places.resize(before_pipeline);
      }
      before_pipeline = command.piped ? before_pipeline : reach_.places.size();
    }
    return std::move(reach_);
  }

private:
  // A subshell's `cd` ends with it and any may fail, so each earlier folder still counts.
  void enter(std::string_view folder) {
    constexpr size_t most_folders = 16;
    if (folders_.size() < most_folders) {
      folders_.push_back(platform::join_path(folders_.back(), folder));
    }
  }

  // A glob stands for its folder. False if the word names nothing.
  bool add(std::string_view word, bool with_folders, std::vector<std::string>& places) const {
    const size_t glob = word.find_first_of("*?[{");
    const std::string_view fixed =
        glob == word.npos ? word : word.substr(0, word.rfind('/', glob) + 1);
    bool found = false;
    for (const std::string& folder : folders_) {
      const std::string path = platform::join_path(folder, fixed);
      const auto info = word.size() < 4096 ? platform::file_info(path) : std::nullopt;
      if (!info) {
        continue;
      }
      found = true;
      const std::string real = platform::real_path(path);
      // The shell's globs pass over .wolf.
      const bool in_notes = text::contains(real, "/.wolf") || text::contains(path, "/.wolf");
      if (info->type != platform::FileType::folder ||
          (glob == word.npos ? with_folders
                             : in_notes || word.substr(fixed.size()).starts_with('.'))) {
        places.push_back(real);
      }
    }
    return found;
  }

  // Without any that names a file, the program takes the present folder if `or_here`.
  void add_operands(Words words, bool with_folders, bool or_here,
                    std::vector<std::string>& places) {
    bool found = false;
    for (size_t at = 0; at < words.size(); ++at) {
      const bool is_value =
          at > 0 &&
          text::is_listed(words[at - 1], " --exclude-dir --exclude --include -g --glob -name ");
      if (!is_value && !words[at].empty() && !words[at].starts_with('-')) {
        found |= add(words[at], with_folders, places);
      }
    }
    if (!found && or_here) {
      add(".", true, places);
    }
  }

  void take(const shell::Command& command, std::string_view program, Words words) {
    if (words.empty()) {
      // The list of a `for`, or a variable's value.
      for (const std::string_view word : command.words) {
        if (text::contains(word, ".wolf")) {
          add(word.substr(word.find('=') + 1), true, listed_);
        }
      }
    } else if (program == "cd" || program == "pushd") {
      enter(words.size() > 1 ? words.back() : ".");
    } else if (program == "git") {
      take_git(words.subspan(1));
    } else if (text::is_listed(program, printers)) {
      take_printer(command, program, words);
    } else if (text::is_listed(program, " find ls ")) {
      take_list(program, words);
    } else if (text::is_listed(program, interpreters)) {
      take_program(text::join(command.words, " ") + " " + command.input.value_or(""));
    } else {
      // The script of `sh -c` follows as commands of its own.
      reach_.only_reads &= text::is_listed(program, harmless) ||
                           (text::is_listed(program, " sh bash zsh ") && has_letter(words, "c"));
    }
  }

  // A program in another language may print any note that it names.
  void take_program(std::string_view source) {
    reach_.only_reads = false;
    for (size_t at = 0; (at = source.find(".wolf", at)) != source.npos; ++at) {
      constexpr std::string_view ends = " \t\n'\"`(),;";
      const size_t begin = source.find_last_of(ends, at) + 1;
      if (!add(source.substr(begin, source.find_first_of(ends, at) - begin), true, reach_.places)) {
        add(".wolf", true, reach_.places);
      }
    }
  }

  void take_list(std::string_view program, Words words) {
    const auto action = std::ranges::find(words, "-exec");
    const bool prints = action != words.end() && action + 1 != words.end() &&
                        text::is_listed(shell::program_name(action[1]), printers);
    reach_.only_reads &= prints || !has_any(words, " -exec -execdir -ok -delete ");
    if (program == "find" ? !leaves_notes_out(words) : text::contains(script_, ".wolf")) {
      add_operands({words.begin() + 1, action}, true, true, prints ? reach_.places : listed_);
    }
  }

  void take_printer(const shell::Command& command, std::string_view program, Words words) {
    if (program == "sed" && (has_letter(words, "i") || has_any(words, " --in-place "))) {
      reach_.only_reads = false;
      return;
    }
    const bool searches = text::is_listed(program, searchers);
    if (searches && prints_no_lines(words)) {
      return add_operands(words.subspan(1), true, true, listed_);
    }
    // rg and ag pass over .wolf unless they are told otherwise, or sent there.
    const bool skips_hidden = program == "rg" || program == "ag";
    const bool descends =
        skips_hidden
            ? has_any(words, " --hidden -g --glob ") || has_letter(words, "u.") ||
                  text::contains(script_, ".wolf") || text::contains(folders_.front(), "/.wolf")
            : program == "ack" || program == "diff" ||
                  (searches && (has_letter(words, "rR") || has_any(words, " --recursive ")));
    const bool with_folders = descends && !leaves_notes_out(words);
    add_operands(searches ? after_pattern(words) : words.subspan(1), with_folders,
                 with_folders && searches, reach_.places);

    const bool is_fed = std::ranges::count(command.words, "xargs") > 0 ||
                        std::ranges::any_of(words, [&](const std::string& word) {
                          return command.expands && text::contains(word, "$");
                        });
    if (is_fed) {
      reach_.places.insert(reach_.places.end(), listed_.begin(), listed_.end());
    }
    // The file after `<` is not among the words, and one after "$ROOT/" cannot be looked up.
    if ((is_fed || (command.redirected && !command.input && text::contains(script_, "<"))) &&
        text::contains(script_, ".wolf")) {
      reach_.places.emplace_back("/");
    }
  }

  void take_git(Words words) {
    while (!words.empty() && words[0].starts_with('-')) {
      const bool has_value = words.size() > 1 && (words[0] == "-C" || words[0] == "-c");
      if (has_value && words[0] == "-C") {
        enter(words[1]);
      }
      words = words.subspan(has_value ? 2 : 1);
    }
    const std::string_view action = words.empty() ? "" : std::string_view(words[0]);
    const bool shows_stash = action == "stash" && std::ranges::count(words, "show") > 0;
    reach_.only_reads &= shows_stash || text::is_listed(action, git_readers);
    if (action == "ls-files") {
      // Git's globs match at any depth.
      if (std::ranges::any_of(words, [](std::string_view word) {
            return word.ends_with("*.md") || word.ends_with("*.json");
          })) {
        add(".", true, listed_);
      }
      return add_operands(words.subspan(1), true, true, listed_);
    }
    const bool patches = has_any(words, " -p -u --patch --cc --word-diff --stdout ") ||
                         std::ranges::any_of(words, [](const std::string& word) {
                           return word.starts_with("-U") || word.starts_with("-L");
                         });
    const bool summarises = has_any(words, " -s --stat --numstat --shortstat --name-only "
                                           "--name-status --no-patch --quiet --raw ");
    const bool prints =
        action == "grep"     ? !prints_no_lines(words)
        : action == "status" ? has_letter(words, "v")
        : text::is_listed(action, " diff show ")
            ? patches || !summarises
            : text::is_listed(action, " annotate blame cat-file ") ||
                  (patches &&
                   (shows_stash || text::is_listed(action, " diff-tree format-patch log reflog ")));
    if (prints && !leaves_notes_out(words)) {
      take_git_paths(action == "grep" ? after_pattern(words) : words.subspan(1));
    }
  }

  void take_git_paths(Words words) {
    bool narrowed = false;
    for (const std::string_view word : words) {
      if (text::contains(word, ".wolf") || word.ends_with("md") || word.ends_with("json")) {
        // Git's globs match at any depth, and it shows files that are gone.
        const bool is_other_file = !text::contains(word, ".wolf") && !text::contains(word, "*");
        if (!is_other_file) {
          return void(reach_.places.emplace_back("/"));
        }
      }
      // As in HEAD:src/a.js, but not --format=%h:%s.
      narrowed |= !word.starts_with('-') && !word.starts_with(':') && !word.empty() &&
                  (add(word, true, reach_.places) || text::contains(word, ":"));
    }
    if (!narrowed) {
      reach_.places.emplace_back("/");
    }
  }

  std::string_view script_;
  std::vector<std::string> folders_;
  std::vector<std::string> listed_; // What a later command may be handed.
  Reach reach_;
};

} // namespace

bool Reach::holds(std::string_view path) const {
  return std::ranges::any_of(places, [&](const std::string& place) {
    return place == "/" || platform::relative_to(place, path);
  });
}

bool Reach::meets(std::string_view folder) const {
  return holds(folder) || std::ranges::any_of(places, [&](const std::string& place) {
           return platform::relative_to(folder, place).has_value();
         });
}

Reach reach_of(std::string_view script, std::string_view folder) {
  return Walk(script, folder).run();
}

} // namespace wolf::privacy
