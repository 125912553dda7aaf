// What `status` learns from the agents' own files.
#include "support/captured.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;

namespace {

constexpr int64_t hour_ms = 3'600'000;

// A wired agent, whose captured transcript can be put where it keeps them.
struct Used {
  explicit Used(std::string name) : agent(std::move(name)) {
    project.succeed({"init", "--agent", agent});
  }

  std::string transcript_path(const std::string& folder) const {
    std::string slug = folder;
    std::ranges::replace_if(
        slug, [](char c) { return !text::is_alnum(c); }, '-');
    if (agent == "gemini") {
      project.write(project.home() + "/.gemini/tmp/p/.project_root", folder);
    }
    return project.home() + (agent == "claude"  ? "/.claude/projects/" + slug + "/s.jsonl"
                             : agent == "codex" ? "/.codex/sessions/2026/01/01/rollout.jsonl"
                                                : "/.gemini/tmp/p/chats/session.jsonl");
  }

  void talk(int64_t ago_ms, const std::string& from = "/project", const std::string& to = "",
            const std::string& below = "") const {
    const std::string captured =
        project.read(source_path("tests/payloads/" + agent + "/transcript.jsonl"));
    const std::string folder = project.root() + below;
    const std::string changed = text::replace_all(
        to.empty() ? captured : text::replace_all(captured, from, to), "\"/project", "\"" + folder);
    std::string records;
    for (const std::string_view line : text::lines(changed)) {
      records += Json::parse(line)
                     .set("timestamp", platform::iso_time(platform::now_ms() - ago_ms))
                     .dump();
      records += "\n";
    }
    project.write(transcript_path(folder), records);
  }

  void age_own_files() const {
    project.shell("find .wolf ~/.openwolf -type f -exec touch -t 202001010000 {} +");
  }
  void fire() const {
    Captured(project, agent).play(agent == "gemini" ? "before-agent" : "user-prompt-submit");
  }
  std::string told(const char* key = "problems") const {
    return project.run({"status", "--json"}).json()[key].dump();
  }

  std::string agent;
  Project project;
};

} // namespace

TEST_CASE("status tells of a prompt that fired no hook", "[status]") {
  const Used used(GENERATE("claude", "codex", "gemini"));
  CAPTURE(used.agent);
  CHECK_THAT(used.told("not_checked"), contains("no transcript of a session here"));

  used.talk(2 * hour_ms);
  CHECK_THAT(used.told(), !contains("answered a prompt"));
  CHECK_THAT(used.told("not_checked"), contains("whether it still runs the hooks"));

  used.age_own_files();
  CHECK_THAT(used.told(), contains("answered a prompt here 2 hours ago, but no hook has fired"));

  used.fire();
  CHECK_THAT(used.told(), !contains("answered a prompt") && !contains("does not know"));
  CHECK_THAT(used.told("not_checked"), !contains("hooks"));

  used.age_own_files();
  CHECK_THAT(used.told(), contains("but its last hook fired"));
}

TEST_CASE("status tells of an agent that works here unwired, until it is disabled", "[status]") {
  Used used("gemini");
  used.agent = "claude";
  used.talk(2 * hour_ms);
  used.age_own_files();
  CHECK_THAT(used.told(), contains("claude has worked here but is not wired"));

  used.project.succeed({"adapters", "disable", "claude"});
  used.age_own_files();
  CHECK_THAT(used.told() + used.told("not_checked"), !contains("claude"));
}

TEST_CASE("a tool that the model made up is no news", "[status]") {
  const Used used("claude");
  used.talk(hour_ms, "\"Read\"", "\"Peek\"");
  CHECK_THAT(used.told(), contains("Peek"));

  const std::string path = used.transcript_path(used.project.root());
  used.project.write(path, used.project.read(path) +
                               R"({"toolUseResult":"Error: No such tool available: Peek"})" + "\n");
  CHECK_THAT(used.told(), !contains("Peek"));
}

TEST_CASE("a session of a nested project says nothing of this one's hooks", "[status]") {
  const Used used(GENERATE("claude", "codex", "gemini"));
  used.project.write("inner/a.js", "");
  used.age_own_files();
  used.talk(hour_ms, "", "", "/inner");
  CHECK_THAT(used.told(), contains("answered a prompt"));

  used.project.write("inner/.wolf/cerebrum.md", "");
  CHECK_THAT(used.told(), !contains("answered a prompt"));
}

TEST_CASE("status names a tool that it does not know, until the user does", "[status]") {
  const auto [agent, known, unknown] = GENERATE(table<std::string, std::string, std::string>(
      {{"claude", R"("name":"Read")", R"("name":"rewrite_files")"},
       {"codex", "tools.exec_command(", "tools.rewrite_files("},
       {"gemini", R"("name":"read_file")", R"("name":"rewrite_files")"}}));
  const Used used(agent);
  used.talk(0, known, unknown);
  CHECK_THAT(used.told(), contains(agent + " has called a tool") && contains(": rewrite_files."));

  used.project.write(".wolf/config.toml", "[hooks]\nknown_tools = ['rewrite_files']\n");
  CHECK_THAT(used.told(), !contains("rewrite_files") && !contains("known_tools"));
}

TEST_CASE("status tells of a major version that it does not know", "[status]") {
  SECTION("in a transcript") {
    const Used used("claude");
    used.fire();
    used.talk(0, "2.1.358", "2.9.0");
    CHECK_THAT(used.project.run({"status"}).out,
               contains("\nNo problems.\n") && !contains("Not checked"));
    used.talk(0, "2.1.358", "10.0.1");
    CHECK_THAT(used.told(), contains("claude is at version 10.0.1"));
  }
  SECTION("in the package on PATH") {
    Used used("gemini");
    CHECK_THAT(used.project.run({"status"}).out,
               contains("No problems in what was checked.") && contains("gemini: its version"));
    used.project.write("cli/package.json", R"({"name": "@google/gemini-cli", "version": "1.0.0"})");
    used.project.write("cli/bundle/gemini.js", "");
    used.project.shell(
        "chmod +x cli/bundle/* && mkdir bin && ln -s ../cli/bundle/gemini.js bin/gemini");
    used.project.environment["PATH"] = used.project.path("bin") + ":/usr/bin:/bin";
    CHECK_THAT(used.told(), contains("gemini is at version 1.0.0"));
  }
}
