// What PowerShell's commands do with files, in the words of sh.
#include "util/shell/powershell.hpp"

#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

namespace wolf::shell {
namespace {

struct Cmdlet {
  std::string_view names;
  std::string_view program;
  std::string_view by_position{}; // The parameters that may go without their names, in order.
};

constexpr auto cmdlets = std::to_array<Cmdlet>({
    {"get-content gc cat type", "cat", "path"},
    {"[io.file]::readalltext [io.file]::readalllines", "cat", "path"},
    {"set-content clear-content clc out-file export-csv", "write", "path value"},
    {"[io.file]::writealltext [io.file]::writealllines", "write", "path value"},
    {"add-content ac [io.file]::appendalltext", "append", "path value"},
    {"tee-object tee", "tee", "path"},
    {"new-item ni", "touch", "path"},
    {"mkdir md", "mkdir", "path"},
    {"remove-item rm ri del erase rd rmdir [io.file]::delete", "rm", "path"},
    {"copy-item cp copy cpi", "cp", "path destination"},
    {"move-item mv move mi", "mv", "path destination"},
    {"rename-item ren rni", "mv", "path newname"},
    {"set-location cd sl chdir", "cd", "path"},
    {"push-location pushd", "pushd", "path"},
    {"pop-location popd", "popd"},
    {"get-childitem gci ls dir", "find", "path filter"},
    {"select-string sls", "grep", "pattern path"},
    {"select-object select", "head"},
    {"write-output write-host write echo", "echo", "value"},
    {"test-path get-item gi resolve-path get-command", "test", "path"},
    {"get-location pwd gl get-date start-sleep sleep out-null", "true"},
    {"measure-object measure", "wc"},
    {"sort-object sort where-object where ? foreach-object % out-string out-host format-list fl "
     "format-table ft convertto-json convertfrom-json",
     "cat"},
    {"invoke-webrequest iwr invoke-restmethod irm", "curl", "uri"},
    {"invoke-expression iex", "eval", "command"},
    {"start-process saps start", "start", "path argumentlist"},
});

// Any other parameter is taken for a switch. A name may be cut short.
constexpr std::string_view valued_parameters =
    "path literalpath filepath value inputobject destination newname name filter include exclude "
    "pattern totalcount tail head first last skip encoding erroraction itemtype type uri outfile "
    "command argumentlist workingdirectory context depth property foregroundcolor method headers "
    "body seconds width";

class Call {
public:
  Call(const Cmdlet& cmdlet, std::span<const Argument> arguments) {
    std::vector<std::string_view> free = text::split(cmdlet.by_position, ' ');
    std::vector<std::vector<const Argument*>> unnamed;
    std::vector<const Argument*>* last = nullptr;
    bool awaits_value = false;
    for (const Argument& each : arguments) {
      if (each.is_bare && each.plain.size() > 1 && each.plain[0] == '-' && !awaits_value) {
        const std::string name = parameter_named(each.plain.substr(1, each.plain.find(':') - 1));
        awaits_value = !name.empty() && !text::contains(each.plain, ":");
        last = awaits_value ? &values_[name] : nullptr;
        std::erase(free, name);
        switches_.push_back(awaits_value ? "" : text::lower(each.plain.substr(1)));
      } else {
        const bool is_list = each.follows_comma && last != nullptr &&
                             !cmdlet.names.starts_with('[') &&
                             !text::contains(cmdlet.names, "::append");
        if (!std::exchange(awaits_value, false) && !is_list) {
          last = &unnamed.emplace_back();
        }
        last->push_back(&each);
      }
    }
    for (size_t place = 0; place < unnamed.size() && !free.empty(); ++place) {
      auto& values = values_[std::string(free[std::min(place, free.size() - 1)])];
      values.insert(values.end(), unnamed[place].begin(), unnamed[place].end());
    }
  }

  // Each with a space before it.
  std::string all(const std::string& name, std::string Argument::*form = &Argument::path) const {
    std::string words;
    for (const Argument* each : values_.contains(name) ? values_.at(name) : Values()) {
      words += " " + each->*form;
    }
    return words;
  }
  bool has_switch(std::string_view name) const {
    return std::ranges::any_of(switches_, [&](const std::string& given) {
      return !given.empty() && name.starts_with(given.substr(0, given.find(':')));
    });
  }
  bool has_exactly(std::string_view name) const { return std::ranges::count(switches_, name) > 0; }

private:
  using Values = std::vector<const Argument*>;

  static std::string parameter_named(std::string_view written) {
    const std::string start = text::lower(written);
    std::string_view found;
    text::any_of_list(valued_parameters, ' ', [&](std::string_view name) {
      found = start == name || (start.size() > 2 && name.starts_with(start)) ? name : found;
      return !found.empty() && (start == name || !text::is_listed(start, valued_parameters));
    });
    return text::is_listed(found, "literalpath filepath") ? "path"
           : text::is_listed(found, "totalcount head")    ? "first"
           : found == "tail"                              ? "last"
           : found == "inputobject"                       ? "value"
           : found == "type"                              ? "itemtype"
           : start == "ea"                                ? "erroraction"
                                                          : std::string(found);
  }

  std::map<std::string, Values> values_;
  std::vector<std::string> switches_;
};

std::string reading(const Call& call, std::string_view source) {
  const std::string first = call.all("first");
  const std::string last = call.all("last");
  const std::string path = call.all("path");
  return (path.empty() && source == "find" ? "xargs " : "") +
         (!first.empty() ? "head -n" + first : (!last.empty() ? "tail -n" + last : "cat")) + path;
}

std::string writing(const Call& call, bool appends) {
  const std::string value = call.all("value", &Argument::word);
  const std::string path = call.all("path");
  return (value.empty() ? "cat" : "echo" + value) +
         (path.empty() ? "" : (appends || call.has_switch("append") ? " >>" : " >") + path);
}

std::string making(const Call& call) {
  const std::string name = call.all("name");
  const std::string folder = call.all("path");
  const std::string path =
      name.empty() ? folder : (folder.empty() ? name : folder + "/" + name.substr(1));
  const std::string value = call.all("value", &Argument::word);
  return text::starts_with_ignoring_case(call.all("itemtype", &Argument::plain), " d")
             ? "mkdir -p" + path
             : (value.empty() ? "touch" + path : "echo" + value + " >" + path);
}

std::string moving(const Call& call, std::string_view program) {
  const std::string path = call.all("path");
  const std::string name = call.all("newname");
  const std::string beside = path.substr(0, std::max<size_t>(path.rfind('/') + 1, 1));
  return std::string(program) + (call.has_switch("recurse") ? " -r" : "") + path +
         (name.empty() ? call.all("destination") : beside + name.substr(1));
}

std::string on_files(std::string_view program, const Call& call, std::string_view source) {
  const std::string path = call.all("path");
  const std::string from_pipe = path.empty() && source == "find" ? "xargs " : "";
  if (program == "rm") {
    const bool is_both = call.has_exactly("rf") || call.has_exactly("fr");
    return from_pipe + "rm" + (is_both || call.has_switch("recurse") ? " -r" : "") +
           (is_both || call.has_switch("force") ? " -f" : "") + path;
  }
  if (program == "find") {
    const std::string names =
        call.all("filter", &Argument::word) + call.all("include", &Argument::word);
    return "find" + (path.empty() ? " ." : path) +
           (call.has_switch("recurse") ? "" : " -maxdepth 1") +
           (std::ranges::count(names, ' ') == 1 ? " -name" + names : "");
  }
  if (program == "grep") {
    return from_pipe + "grep -n -e" + call.all("pattern", &Argument::word) + path;
  }
  if (program == "curl") {
    const std::string file = call.all("outfile");
    return "curl" + call.all("uri", &Argument::word) + (file.empty() ? "" : " >" + file);
  }
  return std::string(program) + (program == "tee" && call.has_switch("append") ? " -a" : "") +
         (program == "echo" ? call.all("value", &Argument::word) : path);
}

// "git" for C:\Tools\Git.EXE, which is how rules name it.
std::string program_word(const Argument& argument) {
  std::string word = argument.path;
  const size_t name = word.rfind('/') + 1;
  word.replace(name, word.npos, text::lower(word.substr(name)));
  if (word.size() > 4 && text::is_listed(word.substr(word.size() - 4), ".exe .cmd .bat .com")) {
    word.resize(word.size() - 4);
  }
  return word;
}

std::string of_program(const std::vector<Argument>& arguments, int depth) {
  std::string command = program_word(arguments[0]);
  const auto script = std::ranges::find_if(
      arguments, [](const Argument& each) { return text::lower(each.plain) == "/c"; });
  if (command == "cmd" && script != arguments.end()) {
    std::string line;
    std::for_each(script + 1, arguments.end(),
                  [&](const Argument& each) { line += each.plain + " "; });
    return as_sh(
        text::replace_all(text::replace_all(line, " /s ", " -recurse "), " /q ", " -force "),
        depth + 1);
  }
  // Another cmdlet's parameters may be in any letter case too.
  const bool is_cmdlet = text::contains(command, "-") && text::is_upper(arguments[0].plain[0]);
  for (const Argument& each : std::span(arguments).subspan(1)) {
    command += (each.follows_comma ? "," : " ") +
               (is_cmdlet && each.plain.starts_with('-') ? text::lower(each.word) : each.word);
  }
  return command;
}

} // namespace

std::string command_as_sh(const std::vector<Argument>& arguments, std::string_view source,
                          int depth) {
  const std::string name = text::replace_all(text::lower(arguments[0].plain), "[system.", "[");
  const auto* cmdlet = std::ranges::find_if(
      cmdlets, [&](const Cmdlet& each) { return text::is_listed(name, each.names); });
  if (cmdlet == cmdlets.end() || name.empty()) {
    return of_program(arguments, depth);
  }
  const Call call(*cmdlet, std::span(arguments).subspan(1));
  const std::string_view program = cmdlet->program;
  if (program == "eval" || program == "start") {
    const std::string line = call.all("command", &Argument::plain) +
                             call.all("path", &Argument::plain) +
                             call.all("argumentlist", &Argument::plain);
    return line.empty() ? "sh" : as_sh(line, depth + 1);
  }
  return program == "cat" || program == "head"
             ? reading(call, cmdlet->by_position.empty() ? "" : source)
         : program == "write" || program == "append" ? writing(call, program == "append")
         : program == "touch"                        ? making(call)
         : program == "cp" || program == "mv"        ? moving(call, program)
                                                     : on_files(program, call, source);
}

} // namespace wolf::shell
