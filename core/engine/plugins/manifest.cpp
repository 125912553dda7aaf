#include "engine/plugins/manifest.hpp"

#include "engine/config/config.hpp"
#include "engine/config/toml.hpp"
#include "engine/events/prepare.hpp"
#include "engine/project/locations.hpp"
#include "util/platform/files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace wolf {
namespace {

constexpr std::array<std::string_view, 2> kind_names = {"module", "adapter"};
constexpr std::array<std::string_view, 3> phase_names = {"guard", "advise", "record"};
constexpr std::array<std::string_view, 5> argument_types = {"string", "integer", "flag", "list",
                                                            "words"};

template <class Names>
size_t index_in(const Names& names, std::string_view what, const Json& value) {
  const auto found = std::ranges::find(names, value.view());
  if (found == names.end()) {
    throw Error(
        text::format("{} must be one of {}, not {}", what, text::join(names, ", "), value.dump()));
  }
  return static_cast<size_t>(found - names.begin());
}

Json list_in(const Json& table, std::string_view key) {
  if (table.has(key) && !table[key].is_array()) {
    throw Error(text::format("{} must be a list", key));
  }
  return table[key];
}

void check_flags(const Json& table, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (table.has(key) && !table[key].is_boolean()) {
      throw Error(text::format("{} must be true or false, not {}", key, table[key].dump()));
    }
  }
}

void check_arguments(const Json& owner) {
  for (const Json& argument : list_in(owner, "arguments").items()) {
    check_flags(argument, {"positional", "required", "greedy"});
    if (!is_plugin_name(argument["name"].view())) {
      throw Error("an argument's name must be a lower-case word, not " + argument["name"].dump());
    }
    if (argument.has("type")) {
      index_in(argument_types, "an argument's type", argument["type"]);
    }
  }
}

void check_command(const Json& command) {
  const std::vector<std::string_view> words = text::split(command["name"].view(), ' ');
  if (words.size() > 2 || !std::ranges::all_of(words, is_plugin_name)) {
    throw Error("a command's name must be one or two lower-case words, not " +
                command["name"].dump());
  }
  check_flags(command,
              {"anywhere", "passes_on", "prints_exactly", "prints_secret", "writes_nothing"});
  check_arguments(command);
}

void check_tool_argument(const Json& argument) {
  const std::string type = argument["type"].string();
  const Json value = argument["default"];
  const bool default_fits = value.is_null() || (type == "integer" ? value.is_integer()
                                                : type == "flag"  ? value.is_boolean()
                                                : type == "list"  ? is_string_list(value)
                                                                  : value.is_string());
  if (!default_fits || (argument.has("choices") && !is_string_list(argument["choices"])) ||
      (argument.has("help") && !argument["help"].is_string())) {
    throw Error(text::format(
        "the argument {} needs a default of its type, and strings as its choices and help",
        argument["name"].dump()));
  }
}

void check_tool(const Routing& manifest, const Json& tool) {
  if (!is_plugin_name(tool["name"].view())) {
    throw Error("a tool's name must be a lower-case word, not " + tool["name"].dump());
  }
  if (tool["description"].view().empty() || !manifest.offers(tool["call"].view())) {
    throw Error(text::format("the tool {} needs a description, and as its `call` one of this "
                             "plugin's commands or services",
                             tool["name"].view()));
  }
  check_flags(tool, {"read_only", "adds_only", "network"});
  check_arguments(tool);
  std::ranges::for_each(tool["arguments"].items(), check_tool_argument);
}

void check_script(const Routing& manifest, const Json& table) {
  const Json command = table["command"];
  if (!is_string_list(command) || command.at(0).view().empty()) {
    throw Error(R"(command must be a list of words, such as ["python3", "module.py"])");
  }
  if (manifest.kind != PluginKind::module || manifest.name == "privacy") {
    throw Error("an adapter and the privacy filter must be libraries; remove `command`");
  }
}

std::vector<Setting> settings_of(const std::string& name, const Json& table) {
  const Json config = table["config"];
  Json on_switch = config["enabled"].is_object() ? config["enabled"] : Json::object();
  if (!on_switch.has("default")) {
    on_switch.set("default", table["enabled"] != false && config["enabled"] != false);
  }
  std::vector<Setting> settings = {{name, "enabled", on_switch}};
  for (const auto& [key, declaration] : config.members()) {
    check_flags(declaration, {"user_only"});
    if (key != "enabled") {
      settings.emplace_back(name, text::lower(key), declaration);
    }
  }
  return settings;
}

Manifest checked_manifest(const std::string& folder, const Json& table) {
  Routing manifest;
  manifest.folder = folder;
  manifest.name = table["name"].string();
  if (!is_plugin_name(manifest.name)) {
    throw Error("name must be lower-case letters, digits, - and _, starting with a letter");
  }
  if (manifest.name == "host" || manifest.name == "hooks" || manifest.name == "lang" ||
      manifest.name == "enabled") {
    throw Error(text::format("the name {} is one of the host's config keys", manifest.name));
  }
  if (table["abi"] != WOLF_ABI_MAJOR) {
    throw Error(text::format("{} is built for ABI {}, and this openwolf has ABI {}; rebuild it",
                             manifest.name, table["abi"].dump(), WOLF_ABI_MAJOR));
  }
  manifest.kind = static_cast<PluginKind>(index_in(kind_names, "kind", table["kind"]));
  if (table.has("phase")) {
    manifest.phase = static_cast<Phase>(index_in(phase_names, "phase", table["phase"]));
  }
  for (const Json& event : list_in(table, "events").items()) {
    manifest.events.push_back(static_cast<EventKind>(index_in(event_names, "an event", event) + 1));
  }
  for (const Json& event : list_in(table, "later").items()) {
    manifest.later.push_back(static_cast<EventKind>(index_in(event_names, "an event", event) + 1));
    // After a session's end, nothing is sure to run.
    if (!may_come_later(manifest.later.back()) || manifest.later.back() == EventKind::session_end) {
      throw Error("later takes session_start, compaction and turn_end, not " + event.dump());
    }
  }
  for (const Json& source : list_in(table, "start_sources").items()) {
    index_in(source_names, "each of start_sources", source);
  }
  check_flags(table, {"enabled", "ends_sessions", "failures_only", "awaited_only"});
  for (const std::string_view key : {"files_under", "idle_without"}) {
    if (table.has(key) && !table[key].is_string()) {
      throw Error(text::format("{} must be a string, not {}", key, table[key].dump()));
    }
  }
  if (table.has("command")) {
    check_script(manifest, table);
  }
  for (const std::string_view key : {"uses", "owns", "environment"}) {
    if (table.has(key) && !is_string_list(table[key])) {
      throw Error(text::format("{} must be a list of strings, not {}", key, table[key].dump()));
    }
  }
  manifest.files_under = table["files_under"].string();
  manifest.calls = "\n";
  for (const std::string& service : list_in(table, "services").strings()) {
    manifest.calls += service + "\n";
  }
  for (const Json& command : list_in(table, "commands").items()) {
    check_command(command);
    manifest.calls += command["name"].string() + "\n";
  }
  for (const Json& tool : list_in(table, "tools").items()) {
    check_tool(manifest, tool);
    manifest.has_tools = true;
  }
  Manifest checked(std::move(manifest), table);
  checked.settings(); // Throws for a faulty one.
  return checked;
}

} // namespace

std::string_view name_of(PluginKind kind) { return kind_names.at(static_cast<size_t>(kind)); }

std::string_view name_of(Phase phase) { return phase_names.at(static_cast<size_t>(phase)); }

std::vector<EventKind> Routing::all_events() const {
  std::vector<EventKind> all = events;
  std::ranges::copy_if(later, std::back_inserter(all),
                       [&](EventKind each) { return std::ranges::count(events, each) == 0; });
  return all;
}

bool Routing::hears(const OwnedEvent& event) const {
  const auto is_watched = [&](const OwnedFile& file) {
    return file.path.starts_with(files_under) || file.previous_path.starts_with(files_under);
  };
  return std::ranges::find(events, event.kind) != events.end() &&
         (!is_about_files(event.kind) || std::ranges::any_of(event.files, is_watched));
}

bool Routing::offers(std::string_view call) const {
  for (size_t at = 0; !call.empty() && (at = calls.find(call, at + 1)) != std::string::npos;) {
    if (calls[at - 1] == '\n' && calls[at + call.size()] == '\n') {
      return true;
    }
  }
  return false;
}

const Json& Manifest::table() const {
  if (table_.is_null()) {
    table_ = Json::parse(json_);
  }
  return table_;
}

const std::vector<Setting>& Manifest::settings() const {
  if (settings_.empty()) {
    settings_ = settings_of(name, table());
  }
  return settings_;
}

std::string Manifest::code_file() const {
  for (const std::string& word : table()["command"].strings()) {
    if (std::string file = folder + "/" + word; platform::is_file(file)) {
      return file;
    }
  }
  return is_script() ? folder + "/plugin.toml" : library();
}

std::vector<Json> Manifest::tools() const {
  const Json tools = table()["tools"];
  return (tools.is_string() ? Json::parse(tools.view()) : tools).items();
}

bool Manifest::is_idle() const {
  return table().has("idle_without") &&
         !platform::is_file(user_path(table()["idle_without"].view()));
}

bool may_come_later(EventKind kind) {
  return kind == EventKind::session_start || kind == EventKind::compaction ||
         kind == EventKind::turn_end || kind == EventKind::session_end;
}

bool is_plugin_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 && text::is_lower(name.front()) &&
         std::ranges::all_of(name, [](char c) {
           return text::is_lower(c) || text::is_digit(c) || c == '-' || c == '_';
         });
}

Manifest read_manifest(const std::string& folder) {
  const std::string file = folder + "/plugin.toml";
  const std::optional<std::string> content = platform::read_file(file, config_size_limit);
  if (!content) {
    throw Error(file + " is missing; a plugin is a folder with plugin.toml and its code");
  }
  try {
    return checked_manifest(folder, parse_toml(*content));
  } catch (const Error& error) {
    throw Error(text::format("{}: {}", file, error.what()));
  }
}

} // namespace wolf
