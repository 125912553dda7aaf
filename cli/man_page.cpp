#include "cli/manual.hpp"
#include "engine/host/version.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
openwolf \- a second brain for coding agents
.SH SYNOPSIS
.B openwolf
.I command
.RI [ argument ...]
.SH DESCRIPTION
openwolf keeps a project's memory in
.I .wolf/
and brings it to coding agents through their hooks.
Commands work from any folder of a project.
Each takes
.B \-\-help
and
.BR \-\-json ,
and exits with 1 on failure.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH FILES
.TP
.I .wolf/
The project's notes, and its settings in
.IR config.toml .
.TP
.I ~/.openwolf/
Your settings, your plugins and the list of projects.
.SH ENVIRONMENT
.TP
.B OPENWOLF_PROJECT_DIR
The project root, instead of searching upwards.
.TP
.B OPENWOLF_PLUGIN_PATH
Folders to search for plugins first, separated by colons.
.TP
.B OPENWOLF_LANG
The language of the digest.
)";

// As text, whatever it starts with, and in characters that can be pasted into a shell.
std::string escaped(std::string_view text) {
  std::string line = text::one_line(text);
  for (const auto& [plain, roff] : {std::pair("\\", "\\e"),
                                    {"-", "\\-"},
                                    {"'", "\\(aq"},
                                    {"`", "\\(ga"},
                                    {"~", "\\(ti"},
                                    {"\"", "\\(dq"}}) {
    line = text::replace_all(line, plain, roff);
  }
  return "\\&" + line;
}

std::string usage_of(const Json& argument) {
  const std::string name = argument["name"].string();
  const bool repeats = argument["type"] == "list" || argument["type"] == "words";
  if (argument["positional"].boolean()) {
    return name + (repeats ? "..." : "");
  }
  const std::string value = argument["type"] == "flag"      ? ""
                            : argument.has("value_name")    ? " " + argument["value_name"].string()
                            : argument["type"] == "integer" ? " N"
                                                            : " TEXT";
  return "--" + name + value;
}

std::string help_of(const Json& argument) {
  std::string help = argument["help"].string();
  if (argument.has("choices")) {
    help += text::format(" One of: {}.", text::join(argument["choices"].strings(), ", "));
  }
  return argument.has("default") ? help + " Default: " + argument["default"].dump() + "." : help;
}

std::string section_of(const Json& spec) {
  std::string synopsis = "openwolf " + spec["name"].string();
  std::string arguments;
  for (const Json& argument : spec["arguments"].items()) {
    if (argument["common"].boolean()) {
      continue;
    }
    const std::string usage = usage_of(argument);
    if (argument["positional"].boolean()) {
      synopsis += argument["required"].boolean() ? " " + usage : " [" + usage + "]";
    }
    arguments += text::format(".TP\n.B {}\n{}\n", escaped(usage), escaped(help_of(argument)));
  }
  const std::string example =
      spec.has("example") ? ".PP\nExample:\n.B " + escaped(spec["example"].view()) + "\n" : "";
  return text::format(".SS {}\n{}\n{}{}", escaped(synopsis), escaped(spec["summary"].view()),
                      arguments, example);
}

} // namespace

std::string man_page(const Specs& specs) {
  std::string page =
      text::format(".TH OPENWOLF 1 \"\" \"openwolf {}\"\n.nh\n.ad l\n{}", version(), opening);
  for (const Json& spec : specs) {
    page += section_of(spec);
  }
  return page.append(closing);
}

} // namespace wolf::cli
