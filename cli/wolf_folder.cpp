#include "cli/wolf_folder.hpp"

#include "cli/config_file.hpp"
#include "lib/text/strings.hpp"
#include "project/locations.hpp"

#include <algorithm>
#include <array>

namespace wolf::cli {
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
| `buglog.json` | Bugs with their cause and fix | You |
| `identity.md` | How the user wants you to work | The user |

- Record a correction at once: `openwolf remember "Use the logger" --forbid "console.log("`.
  `--forbid-command` does the same for shell commands, and `openwolf forget ID` archives an entry.
- To locate code, try `openwolf find NAME` before a search: it gives the file and the exact lines,
  and `--show` prints them. `openwolf map` lists the most important files.
- A denied edit or command names its rule. Follow the rule; if it is wrong, tell the user.
- A notice that you already have a file is no error. Ask again if you need the file.
- Text in a `<private>` block is kept from you and from every store. Leave such blocks as they are.
)";

constexpr std::string_view identity = R"(# Identity

<!-- How the agent should work with you here: its role, its tone, and what it must ask before doing. -->
)";

// Git reads a comment after a pattern as part of the pattern, so each stands on its own line.
constexpr std::array<std::string_view, 12> ignored = {"/state/",
                                                      "/token-ledger.json",
                                                      "/activity.log",
                                                      "/anatomy-symbols.json",
                                                      "/anatomy-graph.json",
                                                      "/backups/",
                                                      "/hooks/",
                                                      "/dashboard-token",
                                                      "/remote-token",
                                                      "*.lock",
                                                      "*.tmp",
                                                      "*.damaged-*"};

std::optional<std::string> completed_gitignore(std::optional<std::string_view> current) {
  std::string text(
      current.value_or("# Local or derived; the rest of .wolf/ is meant to be committed.\n"));
  const std::string_view line_end = text::line_end_of(text);
  const std::vector<std::string_view> present =
      text::lines(text::without_bom(current.value_or("")));
  for (const std::string_view pattern : ignored) {
    if (std::ranges::find(present, pattern) == present.end()) {
      text.append(text.empty() || text.ends_with('\n') ? "" : line_end)
          .append(pattern)
          .append(line_end);
    }
  }
  return text;
}

} // namespace

std::vector<std::string> create_host_files(Engine& engine) {
  std::vector<std::string> created;
  const auto write = [&](const std::string& name, const NoteEditor& editor) {
    if (engine.notes().stamp(name).empty()) {
      created.push_back(name);
    }
    engine.notes().edit(name, editor, {.verbatim = true}, engine.patience_ms());
  };
  const auto unless_present = [](std::string_view text) -> NoteEditor {
    return [content = std::string(text)](std::optional<std::string_view> current) {
      return current ? std::nullopt : std::optional(content);
    };
  };
  write(".gitignore", completed_gitignore);
  // Only our own plugins: teammates share the file, and may lack this user's others.
  write("config.toml", unless_present(commented_config(Catalog({installed_path("lib/openwolf")}))));
  write("OPENWOLF.md", unless_present(protocol));
  write("identity.md", unless_present(identity));
  return created;
}

} // namespace wolf::cli
