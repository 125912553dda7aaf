#include "cli/manual.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <map>

namespace wolf::cli {
namespace {

// What can be typed after some words, each with its description. Options start with "--".
using Offers = std::map<std::string, std::string>;

// By the words before the cursor: "", "adapters", "adapters list", and for an option's value
// "export --format". An option that takes free text has no offers, so the shell offers files.
using Grammar = std::map<std::string, Offers>;

// Names come from plugins' manifests, and the shells expand what they offer.
bool is_plain(std::string_view words) {
  return std::ranges::all_of(words, [](char c) {
    return text::is_word(c) || text::contains("-. ", {&c, 1});
  });
}

void add_completion(Grammar& grammar, const std::string& command, const Json& argument) {
  std::string context = command;
  if (!argument["positional"].boolean()) {
    const std::string option = "--" + argument["name"].string();
    grammar[command][option] = argument["help"].string();
    if (argument["type"] == "flag") {
      return;
    }
    context += " " + option;
  }
  Offers& offers = grammar[context];
  for (const std::string& choice : argument["choices"].strings()) {
    offers.try_emplace(choice);
  }
}

Grammar grammar_of(const Specs& specs) {
  Grammar grammar{{"", {{"--help", "List the commands."}, {"--version", "Print the version."}}}};
  for (const Json& spec : specs) {
    const std::string name = spec["name"].string();
    if (const size_t space = name.find(' '); space == std::string::npos) {
      grammar[""][name] = spec["summary"].string();
    } else {
      grammar[""].try_emplace(name.substr(0, space));
      grammar[name.substr(0, space)][name.substr(space + 1)] = spec["summary"].string();
    }
    for (const Json& argument : spec["arguments"].items()) {
      add_completion(grammar, name, argument);
    }
  }
  std::erase_if(grammar, [](const auto& rule) { return !is_plain(rule.first); });
  for (auto& [context, offers] : grammar) {
    std::erase_if(offers, [](const auto& offer) { return !is_plain(offer.first); });
  }
  return grammar;
}

// Each script has a function that prints the offers of a context, or fails if there is no such
// context, and walks the typed words with it.
constexpr std::string_view bash_script = R"sh(# bash completion for openwolf
_openwolf_offers() {
  case $1 in
@CASES@    *) return 1 ;;
  esac
}

_openwolf() {
  local context='' word current=${COMP_WORDS[COMP_CWORD]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == = ]] && continue
    context=${context%% --*}
    _openwolf_offers "${context:+$context }$word" >/dev/null && context=${context:+$context }$word
  done
  COMPREPLY=()
  while IFS= read -r word; do
    [[ $word == -* && $current != -* ]] && continue
    [[ -n $word && $word == "${current#=}"* ]] && COMPREPLY+=("$word")
  done < <(_openwolf_offers "$context")
  return 0
}

complete -o default -F _openwolf openwolf
)sh";

constexpr std::string_view zsh_script = R"sh(#compdef openwolf
_openwolf_offers() {
  case $1 in
@CASES@    *) return 1 ;;
  esac
}

_openwolf() {
  local typed='' word
  local -a offers
  for word in "${(@)words[2,CURRENT-1]}"; do
    typed=${typed%% --*}
    _openwolf_offers "${typed:+$typed }$word" >/dev/null && typed=${typed:+$typed }$word
  done
  offers=(${(f)"$(_openwolf_offers "$typed")"})
  [[ $PREFIX == -* ]] || offers=(${offers:#-*})
  _describe openwolf offers || _files
}

if [[ $funcstack[1] == _openwolf ]]; then _openwolf "$@"; else compdef _openwolf openwolf; fi
)sh";

constexpr std::string_view fish_script = R"sh(# fish completion for openwolf
function __openwolf_offers
    switch $argv[1]
@CASES@    case '*'; return 1
    end
end

function __openwolf_complete
    set -l context ''
    for word in (commandline -opc)[2..]
        set context (string replace -r ' --.*' '' -- $context)
        set -l longer (string trim -- "$context $word")
        __openwolf_offers $longer >/dev/null; and set context $longer
    end
    if string match -q -- '-*' (commandline -ct)
        __openwolf_offers $context
    else
        __openwolf_offers $context | string match -rv '^(-|$)'
        or __fish_complete_path (commandline -ct)
    end
end

complete -c openwolf -f -a '(__openwolf_complete)'
)sh";

std::string quoted_offer(std::string_view shell, const std::string& word, std::string_view help) {
  std::string line = word;
  if (shell != "bash" && !help.empty()) {
    line += (shell == "zsh" ? ":" : "\t") + text::one_line(help);
  }
  line = shell == "fish" ? text::replace_all(line, "\\", "\\\\") : line;
  return " '" + text::replace_all(line, "'", "'\\''") + "'";
}

} // namespace

std::string completion_script(std::string_view shell, const Specs& specs) {
  std::string cases;
  for (const auto& [context, offers] : grammar_of(specs)) {
    std::string print = "printf '%s\\n'";
    for (const auto& [word, help] : offers) {
      print += quoted_offer(shell, word, help);
    }
    cases += shell == "fish" ? text::format("    case '{}'; {}\n", context, print)
                             : text::format("    '{}') {} ;;\n", context, print);
  }
  return text::replace_all(shell == "bash"  ? bash_script
                           : shell == "zsh" ? zsh_script
                                            : fish_script,
                           "@CASES@", cases);
}

} // namespace wolf::cli
