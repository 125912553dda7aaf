// Commands that rewrite or run something for the user lose nothing on the way.
#include "support/catch.hpp"
#include "support/model.hpp"
#include "support/odd_machine.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <csignal>

using namespace wolf;
using namespace wolf::test;

namespace {

std::string save_skill(const Project& project, const std::string& folder, const std::string& body) {
  const Json arguments =
      Json::object({{"name", "release"}, {"description", "When releasing"}, {"body", body}});
  return project
      .run(
          {"mcp"},
          R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}})"
          "\n"
          R"({"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"skill_save","arguments":)" +
              arguments.dump() + "}}\n",
          folder)
      .out;
}

std::string merging(const std::string& note) { return Json::object({{"merged", note}}).dump(); }

} // namespace

TEST_CASE("consolidate takes only a merge that keeps every number and identifier",
          "[consolidate]") {
  Project project;
  project.init();
  Model model(project);
  const std::string notes =
      "## Key Learnings\n"
      "- Never open more than 20 database connections through `db pool` in worker processes\n"
      "- Never open more database connections than MAX_POOL through `db pool` in worker processes "
      "(port 6432)\n";
  project.write(".wolf/cerebrum.md", notes);
  const std::string whole = "Never open more than 20 (MAX_POOL) database connections through "
                            "`db pool` in worker processes, on port 6432.";
  const auto with = [&](const char* part, const char* other) {
    return merging(text::replace_all(whole, part, other));
  };
  for (const std::string& answer :
       {std::string("I'm sorry, I can't help with that."), whole,
        merging("I'm sorry, I can't help with that."), std::string(R"({"merged": null})"),
        with("20 ", ""), with("20", "200"), with("6432", "6432 or 5432"), with("MAX_POOL", "most"),
        with("db pool", "the pool"), with("Never", "Always")}) {
    CAPTURE(answer);
    model.script({Model::saying(answer)});
    const Run run = project.run({"consolidate"});
    CHECK(run.exit_code == 1);
    CHECK_THAT(run.out, contains("left as they are"));
    REQUIRE(project.read(".wolf/cerebrum.md") == notes);
  }

  model.script({Model::saying("Both say {one} thing.\n```json\n" + merging(whole) + "\n```")});
  for (const char* hidden : {" password=hunter22", " <private>plum</private>"}) {
    const std::string with_hidden =
        text::replace_all(notes, " (port", hidden + std::string(" (port"));
    project.write(".wolf/cerebrum.md", with_hidden);
    CHECK_THAT(project.run({"consolidate"}).out, contains("by hand"));
    CHECK(project.read(".wolf/cerebrum.md") == with_hidden);
  }
  project.write(".wolf/cerebrum.md", notes);
  CHECK_THAT(project.succeed({"consolidate"}).out, contains("--only cerebrum.md"));
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains(whole) && !contains("than MAX_POOL"));
}

TEST_CASE("skills of one name from two projects both stay and each can go back", "[skills]") {
  const Project project;
  project.init();
  const std::string shop = project.scratch() + "/Shop";
  project.write(shop + "/package.json", "{}");
  REQUIRE(project.run({"init", "--agent", "claude"}, "", shop).exit_code == 0);
  const auto file = [&](const char* name) {
    return project.read(text::format("{}/.claude/skills/{}/SKILL.md", project.home(), name));
  };

  save_skill(project, project.root(), "Run cargo publish.\n\n---\n\nTag it.");
  const std::string first = file("release");
  CHECK_THAT(save_skill(project, shop, "Run npm publish."), contains("release-shop"));
  CHECK_THAT(save_skill(project, shop, "Run pnpm publish."), contains("release-shop"));
  CHECK(file("release") == first);
  CHECK_THAT(file("release-shop"), contains("pnpm") && !contains("cargo"));
  CHECK_THAT(project.run({"skills", "restore", "release"}).err, contains("nothing to restore"));

  save_skill(project, project.root(), "Second.");
  save_skill(project, project.root(), "Third.");
  project.succeed({"skills", "restore", "release", "--dry-run"});
  CHECK_THAT(project.succeed({"skills", "restore", "release"}).out, contains("previous version"));
  CHECK_THAT(file("release"), contains("Second."));
  project.succeed({"skills", "restore", "release"});
  CHECK(file("release") == first);
  project.succeed({"skills", "restore", "release"});
  CHECK_THAT(file("release"), contains("Third."));
}

#ifdef __linux__
TEST_CASE("run passes on a signal that comes while its agent starts", "[run]") {
  Project project;
  project.write("bin/claude", "#!/bin/sh\nexec sleep 20\n");
  project.shell("chmod +x bin/claude");
  project.write(project.home() + "/.openwolf/config.toml", "[learn]\nafter_run = false\n");
  project.environment["PATH"] = project.path("bin") + ":/usr/bin:/bin";
  preload_shim(project);
  project.environment["TEST_EARLY_SIGNAL"] = std::to_string(SIGTERM);
  CHECK(project.run({"run", "claude"}).exit_code == 128 + SIGTERM);
}
#endif
