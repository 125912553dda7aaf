#include "setup/wiring/wiring.hpp"

#include "setup/wiring/draft.hpp"
#include "setup/wiring/git_exclude.hpp"
#include "setup/wiring/hook_entries.hpp"
#include "setup/wiring/hook_lines.hpp"
#include "setup/wiring/instructions.hpp"
#include "setup/wiring/servers.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/text/refusal.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::wiring {
namespace {

enum class Kind { json, file, instructions, json_server, toml_server };

// One of the files in an agent's description.
struct Wanted {
  Kind kind;
  std::vector<std::string> paths;
  Json description;

  bool is_server() const { return kind == Kind::json_server || kind == Kind::toml_server; }
};

Wanted wanted_file(const Agent& agent, const Json& file) {
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds) {
      throw Error(text::format(
          "the {} adapter describes its wiring wrongly: {}; update the adapter", agent.name, rule));
    }
  };
  const std::string kind = file["kind"].string();
  if (kind == "instructions") {
    require(!file["paths"].empty(), "instructions need paths");
    return {Kind::instructions, file["paths"].strings(), file};
  }
  if (kind == "json_server" || kind == "toml_server") {
    require(!file["paths"].empty() && !file["at"].empty() && starts_server(file["value"].dump()),
            "a server needs paths, `at`, and a value that holds the request's `mcp.args`");
    return {kind == "json_server" ? Kind::json_server : Kind::toml_server, file["paths"].strings(),
            file};
  }
  require(kind == "json" || kind == "file", "a kind is json, file or instructions");
  require(!file["path"].view().empty(), "a file needs a path");
  // Without these marks, unwiring could not tell what is ours.
  require(kind == "json" || text::contains(text::lower(file["content"].view()), "openwolf"),
          "a file's content must mention openwolf");
  for (const Json& entry : file["entries"].items()) {
    require(!entry["at"].empty() && has_hooks(Json::array({entry["value"]}).dump(), agent.name),
            "an entry needs `at`, and a value that runs `openwolf hook " + agent.name + "`");
  }
  return {kind == "json" ? Kind::json : Kind::file, {file["path"].string()}, file};
}

std::vector<Wanted> wanted_files(const Agent& agent) {
  std::vector<Wanted> files;
  for (const Json& file : agent.description["files"].items()) {
    files.push_back(wanted_file(agent, file));
  }
  return files;
}

bool mentions_openwolf(const DraftFile& file) {
  return text::contains(text::lower(file.content()), "openwolf");
}

bool holds_block(Draft& draft, const std::string& path) {
  const std::optional<std::string> target = draft.resolve(path);
  return target && (platform::is_file(*target) || !platform::file_info(*target)) &&
         has_block_marker(draft.open(path).content());
}

// The one of its paths that the agent reads, and so the one that wiring writes to. A block in a
// later path does not count: the user may have created an earlier one since.
std::string chosen_path(Draft& draft, const Wanted& wanted) {
  if (wanted.paths.size() == 1) {
    return wanted.paths.front();
  }
  const auto path = std::ranges::find_if(wanted.paths, [&](const std::string& candidate) {
    const std::optional<std::string> target = draft.resolve(candidate);
    return !target || platform::file_info(*target) || draft.open(candidate).after;
  });
  return path == wanted.paths.end() ? wanted.paths.front() : *path;
}

bool is_in_reach(const Site& site, const Wanted& wanted, const DraftFile& file) {
  const ignore::Standing standing =
      site.reach == Reach::all ? ignore::Standing::outside_git : ignore::standing_of(file.path);
  if (standing != ignore::Standing::untracked) {
    return standing != ignore::Standing::tracked;
  }
  // The user may want to commit instructions of that name one day, and would find them ignored.
  return wanted.description["personal"].boolean() ||
         (site.reach == Reach::local && !file.before && wanted.kind != Kind::instructions);
}

bool is_kept_out_of_git(const Site& site, const Wanted& wanted) {
  return site.reach == Reach::local || wanted.description["personal"].boolean();
}

// The other files that hold our block, and from which the agent would get it a second time.
std::vector<DraftFile*> doubles_of(Draft& draft, const Wanted& wanted, const DraftFile& file) {
  std::vector<DraftFile*> doubles;
  for (const std::string& path : wanted.description["instead_of"].strings()) {
    if (holds_block(draft, path) && &draft.open(path) != &file) {
      doubles.push_back(&draft.open(path));
    }
  }
  return doubles;
}

void wire(Draft& draft, DraftFile& file, const Site& site, const Agent& agent,
          const Wanted& wanted) {
  in_file(file.name, [&] {
    if (wanted.kind == Kind::json) {
      refuse_chained_hooks(file.content(), agent.name, wanted.description);
      Receipt receipt = draft.receipt_for(file, holds_entries(file.content()));
      std::string content = with_hooks(file.content(), agent.name, wanted.description, receipt);
      for (const std::string& other : wanted.description["copied"].strings()) {
        refuse_chained_hooks(file.content(), other, {});
        content = without_hooks(std::move(content), other, receipt);
      }
      draft.wire(file, std::move(content), receipt);
    } else if (wanted.is_server()) {
      Receipt receipt = draft.receipt_for(file, holds_entries(file.content()));
      std::string content = wanted.kind == Kind::json_server
                                ? with_json_server(file.content(), wanted.description, receipt)
                                : with_toml_server(file.content(), wanted.description);
      draft.wire(file, std::move(content), receipt);
    } else if (wanted.kind == Kind::instructions) {
      const auto within = static_cast<size_t>(wanted.description["within"].integer());
      draft.wire(file, with_block(file.content(), site.instructions, within),
                 draft.receipt_for(file, has_block_marker(file.content())));
    } else if (file.after && !mentions_openwolf(file)) {
      throw Error(file.name +
                  ": openwolf needs this file name, but did not write this file; rename it");
    } else if (const std::string content = wanted.description["content"].string();
               text::normalised(file.content()) != content) {
      draft.wire(file, content, draft.receipt_for(file, file.after.has_value()));
    }
  });
}

void unwire(Draft& draft, DraftFile& file, const Agent& agent, const Wanted& wanted) {
  in_file(file.name, [&] {
    if (wanted.kind == Kind::json) {
      refuse_chained_hooks(file.content(), agent.name, wanted.description);
      const std::string rest = without_hooks(file.content(), agent.name,
                                             draft.receipt_for(file, true), wanted.description);
      draft.unwire(file, rest, holds_entries(rest));
    } else if (wanted.is_server()) {
      const std::string rest = wanted.kind == Kind::json_server
                                   ? without_json_server(file.content(), wanted.description,
                                                         draft.receipt_for(file, true))
                                   : without_toml_server(file.content(), wanted.description);
      draft.unwire(file, rest, holds_entries(rest));
    } else if (wanted.kind == Kind::instructions) {
      draft.unwire(file, without_block(file.content()), false);
    } else if (mentions_openwolf(file)) {
      draft.unwire(file, "", false);
    }
  });
}

// The resolved paths that these agents rely on.
std::vector<std::string> files_in_use(Draft& draft, const std::vector<Agent>& agents) {
  std::vector<std::string> paths;
  for (const Agent& agent : agents) {
    for (const Wanted& wanted : wanted_files(agent)) {
      paths.push_back(draft.resolve(chosen_path(draft, wanted)).value_or(""));
    }
  }
  return paths;
}

bool would_change(const Site& site, const Agent& agent, const Wanted& wanted,
                  const std::string& path) {
  try {
    Draft trial(site);
    DraftFile& file = trial.open(path);
    wire(trial, file, site, agent, wanted);
    return file.before != file.after;
  } catch (const Error&) {
    return true;
  }
}

struct FileState {
  bool present = false; // The file holds something of this agent's.
  bool damaged = false; // Its problem counts even if nothing else is present.
  std::string problem;
  bool has_old_line = false;
};

// The agent of which the file holds a hook that does not belong there; else empty.
std::string copied_hook(std::string_view content, const Wanted& wanted) {
  const std::vector<std::string> others = wanted.description["copied"].strings();
  const auto found = std::ranges::find_if(
      others, [&](const std::string& other) { return has_hooks(content, other); });
  return found == others.end() ? "" : *found;
}

FileState examine_server(const Site& site, const Wanted& wanted) {
  try {
    Draft draft(site);
    const DraftFile& file = draft.open(chosen_path(draft, wanted));
    if (!is_in_reach(site, wanted, file)) {
      return {};
    }
    const auto has_server = wanted.kind == Kind::json_server ? has_json_server : has_toml_server;
    const bool present =
        in_file(file.name, [&] { return has_server(file.content(), wanted.description); });
    return {present, !present, present ? "" : file.name + ": openwolf's MCP server is missing"};
  } catch (const Error& error) {
    return {false, true, error.what()};
  }
}

FileState examine(const Site& site, const Agent& agent, const Wanted& wanted) {
  FileState finding;
  try {
    Draft draft(site);
    DraftFile& file = draft.open(chosen_path(draft, wanted));
    const std::string content = file.content();
    bool ours = wanted.kind == Kind::file ? mentions_openwolf(file) : has_block_marker(content);
    if (wanted.kind == Kind::json) {
      finding.damaged = true; // Until it has parsed.
      finding.present = runs_hook(content, agent.name);
      ours = in_file(file.name, [&] { return has_hooks(content, agent.name); });
      finding.damaged = false;
    }
    finding.present = ours && wanted.kind != Kind::instructions;
    if (!is_in_reach(site, wanted, file)) {
      return finding;
    }
    wire(draft, file, site, agent, wanted);
    const std::string new_line = Json(powershell_hook_line(agent.name)).dump().substr(1);
    finding.has_old_line =
        ours && text::contains(file.content(), new_line) && !text::contains(content, new_line);
    if (finding.has_old_line) {
      finding.problem =
          file.name + ": openwolf's hook command is out of date, and fails on Windows";
    } else if (const std::string other = copied_hook(content, wanted); !other.empty()) {
      finding.problem = text::format(
          "{}: `openwolf hook {}` was copied here, where it does nothing", file.name, other);
    } else if (file.before != file.after) {
      finding.problem = text::format("{}: {} {}", file.name,
                                     wanted.kind == Kind::json   ? "openwolf's hooks are"
                                     : wanted.kind == Kind::file ? "the file is"
                                                                 : "openwolf's instructions are",
                                     ours ? "incomplete or out of date" : "missing");
    } else if (const auto doubles = doubles_of(draft, wanted, file); !doubles.empty()) {
      finding.problem =
          text::format("{}: openwolf's instructions are in {} too, and are sent twice",
                       doubles.front()->name, file.name);
    }
  } catch (const Error& error) {
    finding.problem = error.what();
  }
  return finding;
}

} // namespace

bool is_same_server(const Json& one, const Json& other) {
  return one["paths"] == other["paths"] && one["at"] == other["at"];
}

void add_wiring(Draft& draft, const Site& site, const std::vector<Agent>& agents) {
  for (const Agent& agent : agents) {
    for (const Wanted& wanted : wanted_files(agent)) {
      DraftFile& file = draft.open(chosen_path(draft, wanted));
      if (!is_in_reach(site, wanted, file)) {
        file.is_left_alone |= would_change(site, agent, wanted, file.path);
        continue;
      }
      wire(draft, file, site, agent, wanted);
      for (DraftFile* other : doubles_of(draft, wanted, file)) {
        if (is_in_reach(site, wanted, *other)) {
          unwire(draft, *other, agent, wanted);
        }
      }
      file.is_private |= wanted.description["private"].boolean();
      if (is_kept_out_of_git(site, wanted)) {
        exclude_from_git(draft, site, file);
      }
    }
  }
}

void remove_wiring(Draft& draft, const Site& site, const Agent& agent,
                   const std::vector<Agent>& still_wired) {
  const std::vector<std::string> in_use = files_in_use(draft, still_wired);
  for (const Wanted& wanted : wanted_files(agent)) {
    if (wanted.is_server() && std::ranges::any_of(still_wired, [&](const Agent& other) {
          return is_same_server(other.description["mcp"], wanted.description);
        })) {
      continue;
    }
    std::vector<std::string> paths = wanted.paths;
    std::ranges::copy(wanted.description["instead_of"].strings(), std::back_inserter(paths));
    for (const std::string& path : paths) {
      if (!draft.resolve(path) ||
          (wanted.kind == Kind::instructions && !holds_block(draft, path))) {
        continue;
      }
      DraftFile& file = draft.open(path);
      if (!is_in_reach(site, wanted, file)) {
        continue;
      }
      const bool shared = std::ranges::count(in_use, file.path) > 0;
      if (!shared || wanted.kind == Kind::json || wanted.is_server()) {
        unwire(draft, file, agent, wanted);
      }
      // Hooks and the server may share a file, which stays out of git until both are gone.
      if (!shared && is_kept_out_of_git(site, wanted) && !holds_entries(file.content()) &&
          !draft.holds_choice(file)) {
        stop_excluding(draft, site, file, runs_any_hook);
      }
    }
  }
}

Plan plan_wiring(const Site& site, const std::vector<Agent>& agents) {
  Draft draft(site);
  add_wiring(draft, site, agents);
  return draft.plan();
}

Plan plan_unwiring(const Site& site, const Agent& agent, const std::vector<Agent>& still_wired) {
  Draft draft(site);
  remove_wiring(draft, site, agent, still_wired);
  return draft.plan();
}

Inspection inspect(const Site& site, const Agent& agent) {
  std::vector<FileState> findings;
  for (const Wanted& wanted : wanted_files(agent)) {
    findings.push_back(wanted.is_server() ? examine_server(site, wanted)
                                          : examine(site, agent, wanted));
  }
  const bool present = std::ranges::any_of(findings, &FileState::present);
  Inspection inspection;
  for (const FileState& finding : findings) {
    if (!finding.problem.empty() && (present || finding.damaged)) {
      inspection.problems.push_back(finding.problem);
      inspection.has_old_line |= finding.has_old_line;
    }
  }
  if (present) {
    inspection.state = inspection.problems.empty() ? State::wired : State::partly;
  }
  return inspection;
}

} // namespace wolf::wiring
