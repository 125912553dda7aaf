#include "setup/wolf_folder.hpp"

#include "contracts/open.hpp"
#include "engine/host/version.hpp"
#include "engine/project/locations.hpp"
#include "engine/project/registry.hpp"
#include "formats/names.hpp"
#include "setup/config_file.hpp"
#include "util/ignore/standing.hpp"
#include "util/platform/files.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>

namespace wolf {
namespace {

constexpr std::string_view protocol = R"(# openwolf in this project

openwolf keeps this project's memory in `.wolf/`. Its hooks bring you the digest, file hints and
rules, so there is no need to read these files at the start.

| File | Holds | Written by |
|---|---|---|
| `STATUS.md` | Where the work stands and what is next | You, when a piece of work ends |
| `cerebrum.md` | Preferences, learnings, mistakes not to repeat, decisions | `openwolf remember` |
| `memory.md` | What changed in each session | Hooks; you fill in the summary line |
| `anatomy.md` | Every file, with a description and its size | `openwolf scan` and hooks |
| `buglog.json` | Bugs with their cause and fix | `openwolf bug log` |
| `identity.md` | How the user wants you to work | The user |

- Record a correction at once: `openwolf remember "Use the logger" --forbid "console.log("`.
  `--forbid-command` does the same for shell commands, and `openwolf forget ID` archives an entry.
  `--protect GLOB` guards files, `--after GLOB --run COMMAND` makes a commit wait for a command, and
  `--in GLOB` alone ties a note to some files.
- To locate code, try `openwolf find NAME` before a search: it gives the file and the exact lines,
  and `--show` prints them. `openwolf map` lists the most important files.
- Before you change a definition, `openwolf callers NAME` lists its calls and `openwolf refs NAME`
  every use. Afterwards, `openwolf impact` lists what the change reaches, and the tests to run.
- `openwolf recall WORDS` searches the notes and past sessions. After fixing a bug, record it with
  `openwolf bug log`; `openwolf bug search TEXT` finds earlier fixes.
- A large file may come as an outline: read the lines that you need, or ask again for all of it.
- Long command output is cut; `openwolf output ID` prints the rest.
- Hooks hand unfinished work to the next session; `openwolf handoff show` prints it.
- A denied edit or command names its rule. Follow the rule; if it is wrong, tell the user.
- A notice that you already have a file is no error. Ask again if you need the file.
- Text in a `<private>` block is kept from you and from every store. Leave such blocks as they are.
)";

constexpr std::string_view identity = R"(# Identity

<!-- How the agent should work with you here: its role, its tone, and what it must ask before doing. -->
)";

// Git reads a comment after a pattern as part of the pattern, so each stands on its own line.
std::vector<std::string_view> ignored_patterns() {
  using namespace knowledge;
  static const std::string patterns = text::format(
      "/state/ /.kept.lock /{} /{} /{}/ /{} /{} /{} /{} /{} /{}/ /hooks/ /{} /{} /{} /{} /{} /{}/ "
      "*.lock *.tmp *.damaged-*",
      anatomy_file, memory_file, memory_archive_folder, ledger_file, activity_file, symbols_file,
      graph_file, maturity_file, backups_folder, dashboard_token_file, remote_token_file,
      pushed_file, cron_state_file, suggestions_file, proposals_folder);
  return text::split(patterns, ' ');
}

// The older tools' other local files, listed only where there is one.
constexpr std::string_view ignored_if_present =
    "/recall-embeddings.json /recall-embeddings.vec /daemon.log /daemon.pid /designqc-captures/ "
    "/cache/";

constexpr std::string_view hide_all = "# For this user alone.\n*\n";

// OpenWolf Enhanced puts a comment after each of these.
constexpr std::array<std::string_view, 5> broken_patterns = {
    knowledge::dashboard_token_file, knowledge::remote_token_file, knowledge::pushed_file,
    knowledge::old_embeddings_file, "recall-embeddings.vec"};

std::string note_text(const Project& project, std::string_view name) {
  const std::string path = project.wolf_path(name);
  return platform::is_file(path) ? platform::read_file(path).value_or("") : "";
}

// Each such comment moves to a line of its own, above its pattern.
std::string with_comments_apart(std::string_view source) {
  std::string repaired;
  const char* done = source.data();
  for (const std::string_view line : text::lines(text::without_bom(source))) {
    const size_t comment = line.find('#');
    const std::string_view pattern = text::trim_end(line.substr(0, comment));
    if (comment != line.npos && std::ranges::count(broken_patterns, pattern) > 0) {
      repaired.append(done, line.data()).append(line.substr(comment));
      repaired.append(text::line_end_of(source)).append(pattern);
      done = line.data() + line.size();
    }
  }
  return repaired.append(done, source.data() + source.size());
}

std::vector<std::string_view> patterns_for(const Project& project) {
  std::vector<std::string_view> patterns = ignored_patterns();
  for (const std::string_view pattern : text::split(ignored_if_present, ' ')) {
    if (platform::file_info(project.wolf_path(pattern.substr(1)))) {
      patterns.push_back(pattern);
    }
  }
  return patterns;
}

std::string completed_gitignore(const Project& project, std::optional<std::string_view> current) {
  const std::string repaired = with_comments_apart(
      current.value_or("# Local or derived; the rest of .wolf/ is meant to be committed.\n"));
  std::string text = repaired;
  const std::string_view line_end = text::line_end_of(repaired);
  const std::vector<std::string_view> present = text::lines(text::without_bom(repaired));
  for (const std::string_view pattern : patterns_for(project)) {
    const std::string_view anywhere = pattern.substr(pattern.starts_with('/') ? 1 : 0);
    if (std::ranges::none_of(present, [&](std::string_view line) {
          line.remove_prefix(line.starts_with('!') ? 1 : 0);
          return line == pattern || line == anywhere;
        })) {
      text.append(text.empty() || text.ends_with('\n') ? "" : line_end)
          .append(pattern)
          .append(line_end);
    }
  }
  return text;
}

} // namespace

// Ours spells the name in lower case.
bool has_old_guide(const Project& project) {
  const std::string guide = note_text(project, knowledge::guide_file);
  return !text::contains(guide, protocol.substr(0, protocol.find('\n'))) &&
         (text::contains(guide, "OpenWolf") || text::contains(guide, "LiteWolf"));
}

bool has_stale_guide(const Project& project) {
  const std::string guide = note_text(project, knowledge::guide_file);
  return !guide.empty() && text::normalised(guide) != protocol;
}

bool has_broken_gitignore(const Project& project) {
  const std::string list = note_text(project, knowledge::gitignore_file);
  return with_comments_apart(list) != list;
}

void renew_guide(Engine& engine) {
  engine.notes().edit(
      knowledge::guide_file, [](auto /*current*/) { return std::optional(std::string(protocol)); },
      {.verbatim = true}, engine.patience_ms());
}

std::vector<std::string_view> ignored_notes() {
  std::vector<std::string_view> patterns = ignored_patterns();
  std::erase_if(patterns, [](std::string_view pattern) { return !pattern.starts_with('/'); });
  return patterns;
}

std::string untracking_advice(const Project& project) {
  std::vector<std::string> names;
  for (const std::string_view name : {knowledge::anatomy_file, knowledge::memory_file,
                                      knowledge::ledger_file, knowledge::activity_file}) {
    if (ignore::is_tracked(project.wolf_path(name))) {
      names.push_back(knowledge::in_wolf(name));
    }
  }
  return names.empty() ? ""
                       : text::format("Hooks change no file that git tracks; `openwolf scan` "
                                      "brings the notes up to date. To have hooks keep "
                                      "them current, and to end their merge conflicts, run `git rm "
                                      "--cached {}` and commit.",
                                      text::join(names, " "));
}

void create_hidden_folder(const Project& project) {
  if (!project.is_set_up()) {
    platform::write_file(project.wolf_path(knowledge::gitignore_file), hide_all);
  }
}

void stop_hiding_folder(Engine& engine) {
  const auto shown = [](std::optional<std::string_view> current) {
    return current && current->starts_with(hide_all)
               ? std::optional(std::string(current->substr(hide_all.size())))
               : std::nullopt;
  };
  engine.notes().edit(knowledge::gitignore_file, shown, {.verbatim = true}, engine.patience_ms());
}

bool is_local(const Project& project) {
  return platform::is_file(project.notes_private_path("local"));
}

void set_local(const Project& project, bool local) {
  if (local) {
    project.prepare_state();
    platform::write_secret(project.notes_private_path("local"), "");
  } else {
    platform::remove_file(project.notes_private_path("local"));
  }
}

void create_wolf_folder(Engine& engine, Project project, Setup& setup) {
  platform::make_folders(project.wolf_path());
  engine.open(std::move(project));
  const auto write = [&](std::string_view name, const NoteEditor& editor) {
    const bool was_missing = engine.notes().stamp(name).empty();
    engine.notes().edit(name, editor, {.verbatim = true}, engine.patience_ms());
    if (was_missing && !engine.notes().stamp(name).empty()) {
      setup.created.emplace_back(name);
    }
  };
  const auto unless_present = [](std::string_view text) -> NoteEditor {
    return [content = std::string(text)](std::optional<std::string_view> current) {
      return current ? std::nullopt : std::optional(content);
    };
  };
  write(knowledge::gitignore_file, [&](std::optional<std::string_view> current) {
    return std::optional(completed_gitignore(engine.project(), current));
  });
  // Only our own plugins: teammates share the file, and may lack this user's others.
  write(knowledge::config_file,
        unless_present(commented_config(Catalog({installed_path("lib/openwolf")}, Detail::whole))));
  write(knowledge::guide_file, unless_present(protocol));
  write(knowledge::identity_file, unless_present(identity));
}

void start_project(Engine& engine, bool in_hook, Setup& setup) {
  Json failures;
  for (const auto& [plugin, reply] :
       call_all<open::Init>(engine, {.in_hook = in_hook}, &failures)) {
    std::ranges::copy(reply.created, std::back_inserter(setup.created));
    if (!reply.summary.empty()) {
      setup.summaries.push_back(engine.redact(reply.summary));
    }
  }
  for (const auto& [module, message] : failures.members()) {
    setup.problems.push_back(text::format("{}: {}", module, message.view()));
  }
  try {
    register_project(engine.project(), version());
  } catch (const Error& error) {
    setup.problems.emplace_back(error.what());
  }
}

void set_up_on_first_use(Engine& engine, const Project& project) {
  Setup setup;
  create_hidden_folder(project);
  create_wolf_folder(engine, project, setup);
  start_project(engine, true, setup);
  for (const std::string& problem : setup.problems) {
    engine.report("hook", FaultKind::error, problem);
  }
}

} // namespace wolf
