// Codex skips a hook in silence unless the user's config.toml trusts it. We only ever read that.
#include "adapters/codex/services.hpp"

#include "util/git/folders.hpp"
#include "util/platform/digests.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <array>

namespace wolf::codex {
namespace {

using Problems = std::vector<std::string>;

std::string snake_case(std::string_view name) {
  std::string snake;
  for (const char letter : name) {
    snake.append(text::is_upper(letter) && !snake.empty() ? "_" : "") += text::lower(letter);
  }
  return snake;
}

// The member whose key is `path`, spelled in any way, followed by `suffix`.
Json entry_for(const Json& table, const std::string& path, std::string_view suffix = "") {
  const std::string wanted = platform::real_path(path);
  for (const auto& [key, entry] : table.members()) {
    if (platform::is_absolute(key) && key.ends_with(suffix) &&
        platform::real_path(key.substr(0, key.size() - suffix.size())) == wanted) {
      return entry;
    }
  }
  return {};
}

// A folder without an entry of its own has that of its work tree, and then of the main checkout.
bool trusts_project(const Json& config, const std::string& project) {
  const std::string tree = git::tree_holding(project).value_or(project);
  for (const std::string& folder : {project, tree, hooks_owner(tree)}) {
    if (const Json entry = entry_for(config["projects"], folder); !entry.is_null()) {
      return entry["trust_level"] == "trusted";
    }
  }
  return false;
}

struct Hook {
  std::string event;
  std::string place; // How its key ends in [hooks.state].
  std::string hash;
};

std::vector<Hook> our_hooks(const Json& definitions) {
  std::vector<Hook> hooks;
  for (const auto& [event, groups] : definitions["hooks"].members()) {
    const std::string label = snake_case(event);
    for (size_t group = 0; group < groups.size(); ++group) {
      const Json handlers = groups.at(group)["hooks"];
      for (size_t index = 0; index < handlers.size(); ++index) {
        if (text::contains(handlers.at(index)["command"].view(), "openwolf hook codex")) {
          hooks.push_back({event, text::format(":{}:{}:{}", label, group, index),
                           hook_hash(label, groups.at(group)["matcher"], handlers.at(index))});
        }
      }
    }
  }
  return hooks;
}

void check_hooks(const Json& config, const std::string& file, Problems& problems) {
  Json definitions;
  try {
    const std::string source = platform::read_file(file).value_or("{}");
    if (text::without_bom(source).size() != source.size()) {
      problems.push_back(text::format(
          "Codex ignores all of {} because of its byte order mark. Save it without one.", file));
    }
    definitions = Json::parse(source);
  } catch (const Error&) {
    return; // The host names a hooks file that does not parse.
  }
  for (const auto& [key, value] : definitions.members()) {
    if (key != "hooks" && key != "description") {
      problems.push_back(text::format(
          R"(Codex ignores all of {} because of its top-level key "{}". Remove that key.)", file,
          key));
    }
  }
  std::vector<std::string> unapproved;
  std::vector<std::string> changed;
  std::vector<std::string> disabled;
  for (const Hook& hook : our_hooks(definitions)) {
    const Json state = entry_for(config["hooks"]["state"], file, hook.place);
    if (state["enabled"] == false) {
      disabled.push_back(hook.event);
    } else if (state["trusted_hash"] != hook.hash) {
      (state.has("trusted_hash") ? changed : unapproved).push_back(hook.event);
    }
  }
  const auto report = [&](const std::vector<std::string>& events, std::string_view why) {
    if (!events.empty()) {
      problems.push_back(text::format("Codex skips openwolf's hooks for {} in {}: {} in Codex's "
                                      "/hooks.",
                                      text::join(events, ", "), file, why));
    }
  };
  report(unapproved, "they are not approved. Approve them");
  report(changed, "they changed after they were approved. Approve them again");
  report(disabled, "they are switched off. Switch them on");
}

} // namespace

// Compact JSON with sorted keys, as Codex 0.177 hashes it.
std::string hook_hash(std::string_view event, const Json& matcher, const Json& handler) {
  const Json normal = Json::object({{"async", handler["async"].boolean()},
                                    {"command", handler["command"]},
                                    {"timeout", handler["timeout"]},
                                    {"type", "command"}});
  Json identity = Json::object({{"event_name", event}, {"hooks", Json::array({normal})}});
  const std::string bytes =
      (matcher.is_null() ? identity : identity.set("matcher", matcher)).dump();
  return "sha256:" + platform::sha256_of(bytes);
}

std::string hooks_owner(const std::string& project) {
  const std::string tree = git::tree_holding(project).value_or(project);
  const std::string main = git::main_tree_of(tree);
  return main.empty() ? project : main + project.substr(tree.size());
}

Problems trust_problems(Host host, const std::string& user_folder, const std::string& project) {
  const std::string config_file = user_folder + "/config.toml";
  Json config;
  try {
    config = host.parse_toml(platform::read_file(config_file).value_or(""));
  } catch (const Error& error) {
    return {text::format("Cannot tell whether Codex trusts openwolf's hooks. Correct {}: {}",
                         config_file, error.what())};
  }
  Problems problems;
  if (config["features"]["hooks"] == false) {
    problems.push_back(text::format(
        "{} sets features.hooks = false, so no hook runs. Remove that setting.", config_file));
  }
  if (!project.empty() && !trusts_project(config, project)) {
    problems.push_back(text::format("Codex does not trust {}, so it loads nothing from .codex/. "
                                    "Start codex there and trust the project.",
                                    project));
  }
  const std::string owner = project.empty() ? "" : hooks_owner(project);
  const std::string file = (project.empty() ? user_folder : owner + "/.codex") + "/hooks.json";
  if (owner != project && !text::contains(overhead::content_of(file), "openwolf hook codex")) {
    problems.push_back(text::format(
        "In a worktree Codex takes its hooks from the main checkout, which lacks ours. Run "
        "`openwolf init --agent codex` in {}.",
        owner));
  }
  check_hooks(config, file, problems);
  return problems;
}

} // namespace wolf::codex
