#include "cli/parser.hpp"

#include "cli/help.hpp"
#include "engine/host/version.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace wolf::cli {
namespace {

// CLI11 takes "[a,b]" for a list of two. A word that ends in this is left whole, and no real
// argument can hold it.
constexpr char bracket_guard = '\0';

std::string option_name(const Json& argument) {
  return (argument["positional"].boolean() ? "" : "--") + argument["name"].string();
}

void add_argument(CLI::App& app, const Json& argument) {
  const std::string type = argument["type"].string();
  const std::string help = argument["help"].string();
  if (type == "flag") {
    app.add_flag(option_name(argument))->description(help);
    return;
  }
  CLI::Option* option = app.add_option(option_name(argument))->description(help);
  option->required(argument["required"].boolean());
  option->type_name(argument.has("value_name") ? argument["value_name"].string()
                    : type == "integer"        ? "N"
                                               : "TEXT");
  if (type == "list" || type == "words") {
    option->expected(1, -1)->take_all();
    option->allow_extra_args(argument["positional"].boolean() || argument["greedy"].boolean());
  } else if (type == "integer") {
    option->check(CLI::TypeValidator<int64_t>(""));
  }
  if (argument.has("choices")) {
    option->transform(CLI::IsMember(argument["choices"].strings(), CLI::ignore_case));
  }
  if (const Json value = argument["default"]; !value.is_null()) {
    option->default_str(value.is_string() ? value.string() : value.dump());
  }
}

Json value_of(const CLI::App& app, const Json& argument) {
  const CLI::Option& option = *app.get_option(option_name(argument));
  const std::string type = argument["type"].string();
  if (type == "flag") {
    return option.count() > 0;
  }
  if (option.count() == 0) {
    return argument["default"];
  }
  if (type == "integer") {
    return option.as<int64_t>();
  }
  std::vector<std::string> words = option.results();
  for (std::string& word : words) {
    word.resize(word.size() - (word.ends_with(bracket_guard) ? 1 : 0));
  }
  return type == "list" ? Json::array_of(words) : text::join(words, " ");
}

CLI::App* subcommand(CLI::App& parent, const std::string& name) {
  const auto found =
      parent.get_subcommands([&](const CLI::App* app) { return app->get_name() == name; });
  return found.empty() ? nullptr : found.front();
}

// Null if the name is taken.
CLI::App* add_command(CLI::App& root, const Json& spec) {
  const std::vector<std::string_view> words = text::split(spec["name"].view(), ' ');
  const std::string first(words.front());
  const std::string last(words.back());
  CLI::App* parent = &root;
  if (words.size() > 1) {
    parent = subcommand(root, first);
    parent = parent != nullptr ? parent : root.add_subcommand(first);
    if (parent->get_option_no_throw("--json") == nullptr) {
      const std::string known = parent->get_footer();
      if (spec.has("example")) {
        parent->footer((known.empty() ? "Examples:" : known) + "\n  " + spec["example"].string());
      }
    }
  }
  if (subcommand(*parent, last) != nullptr) {
    return nullptr;
  }
  CLI::App* app = parent->add_subcommand(last, spec["summary"].string());
  app->footer(spec.has("example") ? "Example:\n  " + spec["example"].string() : "");
  try {
    for (const Json& argument : spec["arguments"].items()) {
      add_argument(*app, argument);
    }
    app->add_flag("--json")->description("Print the result as JSON.");
  } catch (const CLI::ConstructionError& error) {
    // One plugin's faulty manifest must not take every command with it.
    app->preparse_callback([message = std::string(error.what())](size_t /*arguments*/) {
      throw Error("this command's plugin.toml is faulty: " + message);
    });
  }
  return app;
}

Invocation invocation_of(const Command& command, const CLI::App& app) {
  Invocation invocation{&command, Json::object(), app.count("--json") > 0};
  for (const Json& argument : command.spec["arguments"].items()) {
    if (const Json value = value_of(app, argument); !value.is_null()) {
      invocation.arguments.set(text::replace_all(argument["name"].view(), "-", "_"), value);
    }
  }
  return invocation;
}

// What follows is another program's, its --help too.
void end_options_after_first_word(std::vector<std::string>& words) {
  const auto word = std::find_if(words.begin() + 1, words.end(), [](const std::string& each) {
    return each == "--" || !each.starts_with('-');
  });
  if (word != words.end() && *word != "--") {
    if (word + 1 != words.end() && word[1] == "--") {
      std::iter_swap(word, word + 1);
    } else {
      words.insert(word, "--");
    }
  }
}

} // namespace

Invocation parse_command_line(const std::vector<Command>& commands,
                              std::vector<std::string> words) {
  CLI::App root("", "openwolf");
  root.require_subcommand(0, 1);
  root.set_version_flag("-V,--version", std::string(version()));

  if (words.empty() || words.front() == "help") {
    words.erase(words.begin(), words.begin() + (words.empty() ? 0 : 1));
    words.emplace_back("--help");
  }
  const std::string first = words.front();
  const std::string first_two = words.size() > 1 ? first + " " + words[1] : first;
  std::vector<CLI::App*> apps;
  apps.reserve(commands.size());
  for (const Command& command : commands) {
    // Building every command would cost a quick one a tenth of its time.
    const std::string name = command.spec["name"].string();
    const bool may_be_meant = first.starts_with('-') || name.substr(0, name.find(' ')) == first;
    apps.push_back(may_be_meant ? add_command(root, command.spec) : nullptr);
  }
  if (!first.starts_with('-') && subcommand(root, first) == nullptr) {
    const std::string meant = suggestion(commands, first);
    throw Error(text::format("there is no command '{}'. {}", first,
                             meant.empty() ? "`openwolf --help` lists them." : meant));
  }
  if (std::ranges::any_of(commands, [&](const Command& each) {
        return each.spec["name"] == first && each.spec["passes_on"].boolean();
      })) {
    end_options_after_first_word(words);
  }
  for (std::string& word : words) {
    word.append(word.starts_with('[') && word.ends_with(']') ? 1 : 0, bracket_guard);
  }
  std::ranges::reverse(words);
  try {
    root.parse(words);
  } catch (const CLI::CallForVersion&) {
    return {.help = std::string(version())};
  } catch (const CLI::Success&) {
    return {.help = root.get_subcommands().empty() ? overview(commands) : root.help()};
  } catch (const CLI::ParseError& error) {
    if (const std::string meant = suggestion(commands, first_two);
        !meant.empty() && !first.starts_with('-')) {
      throw Error(text::format("there is no command '{}'. {}", first_two, meant));
    }
    throw Error(std::string(error.what()) + "; see `openwolf " +
                (first.starts_with('-') ? "" : first + " ") + "--help`");
  }
  for (size_t index = 0; index < apps.size(); ++index) {
    const CLI::App* app = apps[index];
    if (app != nullptr && app->parsed() && app->get_subcommands().empty()) {
      return invocation_of(commands[index], *app);
    }
  }
  throw Error(root.get_subcommands().empty()
                  ? "name a command. `openwolf --help` lists them."
                  : text::format("'{}' needs a subcommand.\n\n{}", first, root.help()));
}

} // namespace wolf::cli
