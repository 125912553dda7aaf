#include "cli/help.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/typos.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace wolf::cli {
namespace {

struct Group {
  std::string_view name;
  std::string_view heading;
};

// The last takes every command that names none of the others.
constexpr std::array<Group, 7> help_groups = {{{"everyday", "Everyday"},
                                               {"notes", "Notes and past sessions"},
                                               {"setup", "Setup"},
                                               {"upkeep", "Upkeep"},
                                               {"team", "Teams"},
                                               {"agent", "Mostly run by agents and git"},
                                               {"", "Other commands"}}};

// The choices of a first positional argument are second words too, as in `daemon start`.
std::set<std::string> command_lines(const std::vector<Command>& commands) {
  std::set<std::string> lines;
  for (const Command& command : commands) {
    const std::string name = command.spec["name"].string();
    lines.insert({name, name.substr(0, name.find(' '))});
    const std::vector<Json> arguments = command.spec["arguments"].items();
    const auto first = std::ranges::find_if(
        arguments, [](const Json& argument) { return argument["positional"].boolean(); });
    if (first != arguments.end() && !text::contains(name, " ")) {
      for (const std::string& choice : (*first)["choices"].strings()) {
        lines.insert(text::format("{} {}", name, choice));
      }
    }
  }
  return lines;
}

} // namespace

std::string overview(const std::vector<Command>& commands) {
  std::array<std::string, help_groups.size()> sections;
  std::set<std::string> listed;
  for (const Command& command : commands) {
    const Json& spec = command.spec;
    const auto group =
        static_cast<size_t>(std::ranges::find(help_groups.begin(), help_groups.end() - 1,
                                              text::lower(spec["group"].view()), &Group::name) -
                            help_groups.begin());
    if (listed.insert(spec["name"].string()).second) {
      sections.at(group) += text::format("  {:<17}  {}\n", spec["name"].view(),
                                         text::one_line(spec["summary"].view()));
    }
  }
  std::string page = "A second brain for coding agents.\nUsage: openwolf COMMAND [ARGUMENTS]\n";
  for (size_t group = 0; group < sections.size(); ++group) {
    if (!sections.at(group).empty()) {
      page += text::format("\n{}:\n{}", help_groups.at(group).heading, sections.at(group));
    }
  }
  return page + "\n`openwolf COMMAND --help` shows a command's arguments and an example, and\n"
                "`openwolf --version` the version. To begin, in a project's folder:\n"
                "  openwolf init && openwolf status";
}

std::string suggestion(const std::vector<Command>& commands, std::string_view typed) {
  const std::string_view parent = typed.substr(0, typed.find(' ') + 1);
  const std::string word = text::lower(typed.substr(parent.size()));
  const std::set<std::string> lines = command_lines(commands);
  if (word.empty() || lines.contains(std::string(typed))) {
    return "";
  }
  std::map<size_t, std::vector<std::string>> by_distance;
  for (const std::string& line : lines) {
    const size_t last_word = line.find(' ') + 1;
    const std::string_view name = std::string_view(line).substr(last_word);
    const size_t distance = word != name && word.size() >= 3 && name.starts_with(word)
                                ? 1
                                : text::typing_distance(word, name);
    // A second word typed alone, as `search` for `bug search`, counts only if it is exact.
    if (line.substr(0, last_word) == parent ? distance <= std::clamp<size_t>(word.size() / 3, 1, 2)
                                            : parent.empty() && distance == 0) {
      by_distance[distance].push_back(text::format("`openwolf {}`", line));
    }
  }
  return by_distance.empty()
             ? ""
             : text::format("Did you mean {}?", text::join(by_distance.begin()->second, " or "));
}

} // namespace wolf::cli
