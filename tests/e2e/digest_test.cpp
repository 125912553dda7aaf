#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string header = "This project's notes from .wolf/";

struct Digest {
  Digest() { project.init(); }

  void write_summary(const std::string& did) const {
    project.write(".wolf/memory.md", "## Session: 2026-05-01 09:15\n**Did:** " + did + "\n");
  }

  Project project;
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Digest, "a new project's digest is tiny and names its source",
                 "[digest][fault34]") {
  const std::string digest = session.start().notes;
  CHECK(digest.starts_with("[openwolf] " + header));
  CHECK(text::estimate_tokens(digest) < 200);
  const Run printed = project.succeed({"resume"});
  CHECK("[openwolf] " + printed.out == digest + "\n");
  CHECK(project.succeed({"resume", "--json"}).json()["text"].string() + "\n" == printed.out);
}

TEST_CASE_METHOD(Digest, "the digest comes again only when it is gone or has changed", "[digest]") {
  write_summary("first");
  session.start();
  session.write("a.js", "1");
  session.stop();
  CHECK(session.start("resume").notes.empty());
  CHECK_THAT(session.compact().notes,
             contains("Files changed, latest first") && contains("\na.js\n") && contains("first"));
  session.write("b.js", "1");
  session.stop();
  CHECK(session.start("resume").notes.empty());
  CHECK_THAT(session.start("clear").notes, contains(header));
  write_summary("second");
  CHECK_THAT(session.start("resume").notes, contains("second"));
}

TEST_CASE_METHOD(Digest, "the next session hears what the last one did", "[digest]") {
  project.succeed({"modules", "disable", "handoff"});
  for (int number = 1; number <= 17; ++number) {
    session.write("f" + std::to_string(number), "1");
  }
  CHECK_THAT(session.compact().notes, contains("\nf17, f16") && contains("f4, f3\n"));
  CHECK_THAT(Conversation(project, "b").start().notes,
             contains("Changed: f17, f16") && contains("f3 (+2)"));
  project.write(".wolf/memory.md",
                project.read(".wolf/memory.md") + "\n**Did:** all · **Next:** rest\n");
  CHECK_THAT(Conversation(project, "c").start().notes,
             contains("**Next:** rest") && !contains("f17"));
}

TEST_CASE_METHOD(Digest, "a huge cerebrum still gives a digest within its budget",
                 "[digest][fault16]") {
  std::string rules = "# Cerebrum\n\n## Do-Not-Repeat\n\n- [2026-05-02] The newest rule.\n";
  for (int number = 0; rules.size() < 1'000'000; ++number) {
    rules += "- [2025-01-01] An older rule about case " + std::to_string(number) + ".\n";
  }
  project.write(".wolf/cerebrum.md", rules);
  write_summary("the last thing");
  const int budget = GENERATE(400, 1500, 100'000);
  project.succeed({"config", "set", "digest.budget_tokens", std::to_string(budget)});
  const std::string digest = session.start().notes;
  CHECK(text::estimate_tokens(digest) <= budget);
  CHECK(digest.size() < 10'000);
  CHECK_THAT(digest,
             contains("The newest rule.") && contains(" more in ") && contains("the last thing"));
}

TEST_CASE_METHOD(Digest, "the digest cuts no character", "[digest][fault17]") {
  std::string wolves = std::string(GENERATE(0U, 1U, 2U, 3U), 'a') + "\xFF";
  while (wolves.size() < 20'000) {
    wolves += "🐺";
  }
  write_summary(wolves);
  const std::string digest = session.start().notes;
  CHECK(text::valid_utf8(digest) == digest);
  CHECK_THAT(digest, contains("🐺…"));
}

TEST_CASE_METHOD(Digest, "an old config.json sets the digest's language and switch", "[digest]") {
  write_summary("alles");
  project.write(".wolf/config.json", R"({"openwolf": {"lang": "de"}})");
  CHECK_THAT(session.start().notes,
             contains("Notizen dieses Projekts") && contains("## Letzte Sitzung"));
  project.write(".wolf/config.json", R"({"openwolf": {"session_context": {"enabled": false}}})");
  CHECK(session.start().silent());
}

TEST_CASE("the digest points only to files that say something", "[digest][fault37]") {
  const Project project;
  project.init();
  project.succeed({"modules", "disable", "anatomy"});
  CHECK(Conversation(project).start().silent());

  project.write(".wolf/identity.md", "# Identity\n\nAsk before you add a dependency.\n");
  CHECK_THAT(Conversation(project, "session-b").start().notes,
             contains(".wolf/identity.md") && !contains("memory.md"));
}

TEST_CASE_METHOD(Digest, "a plain correction reaches the next session and its subagents",
                 "[digest]") {
  project.write(".wolf/STATUS.md", "Next: the refunds\n");
  project.succeed({"remember", "We use pnpm, never npm"});
  project.succeed({"remember", "Prices stay in cents. " + repeated("It is so. ", 40) + "Truly.",
                   "--section", "decisions"});
  project.succeed({"remember", "Log through the logger", "--forbid", "console.log("});
  project.write(".wolf/cerebrum.md",
                project.read(".wolf/cerebrum.md") + "\n## Odds\n\n- Staging sleeps at night\n");

  const std::string digest = session.start().notes;
  const Conversation helper(project, "session-a", "helper");
  const std::string for_helper = helper.send(helper.payload("SubagentStart")).notes;

  for (const char* note : {"We use pnpm, never npm", "Truly.", "the logger", "Staging sleeps"}) {
    CHECK_THAT(digest, contains(note));
    CHECK_THAT(for_helper, contains(note));
  }
  CHECK_THAT(for_helper, !contains("refunds"));
  CHECK(session.shell("npm install lodash").silent());
}

TEST_CASE_METHOD(Digest, "without notes a subagent is told nothing", "[digest]") {
  session.write("a.js", "1");
  session.stop();
  const Conversation helper(project, "session-b", "helper");
  CHECK(helper.send(helper.payload("SubagentStart")).silent());
}

TEST_CASE_METHOD(Digest, "a note that stands in two places is in the digest once", "[digest]") {
  project.write(".wolf/STATUS.md", "- Deploy only from the main branch.\n");
  project.succeed({"remember", "Deploy only from the main branch"});
  const std::string digest = session.start().notes;
  CHECK_THAT(digest, contains("Deploy only"));
  CHECK(digest.find("Deploy only") == digest.rfind("Deploy only"));
}

TEST_CASE_METHOD(Digest, "notes beyond the budget come with their file, folder or command",
                 "[digest]") {
  project.write("pay.js", "let a;\n");
  std::string notes = "## Key Learnings\n\n- [2025-01-01] Never deploy on Fridays\n"
                      "- [2025-01-02] Retries in pay.js must be idempotent\n"
                      "- [2025-01-02] The code in packages/nuxt/ is generated\n"
                      "- [2025-01-02] Templates in **`*.vue`** are Pug\n"
                      "- [2025-01-02] `make seed` wipes the local database\n"
                      "- [2025-01-02] Here terraform needs the VPN\n";
  for (int number = 0; number < 200; ++number) {
    notes +=
        "- [2025-06-01] Customer " + std::to_string(number) + " is billed at the month's end\n";
  }
  project.write(".wolf/cerebrum.md", notes);
  project.succeed({"remember", "The staging port is 7000"});

  const std::string digest = session.start().notes;
  CHECK_THAT(digest, contains("port is 7000") && contains("on Fridays") &&
                         contains(" more in .wolf/cerebrum.md") && !contains("idempotent") &&
                         !contains("wipes"));
  CHECK(text::estimate_tokens(digest) <= 1500);

  CHECK_THAT(session.read("pay.js").notes, contains("idempotent"));
  CHECK_THAT(session.write("packages/nuxt2/a.js", "1").notes, !contains("generated"));
  CHECK_THAT(session.write("packages/nuxt/src/a.js", "1").notes, contains("is generated"));
  CHECK_THAT(session.write("packages/nuxt/b.js", "1").notes, !contains("generated"));
  CHECK_THAT(session.write("ui/App.vue", "1").notes, contains("are Pug"));
  CHECK(session.shell("make test && echo 'make seed' terraform").silent());
  CHECK_THAT(session.shell("cd db && make seed").notes, contains("wipes"));
  CHECK_THAT(session.shell("terraform plan").notes, contains("the VPN"));
  CHECK(session.shell("terraform apply").silent());
}

TEST_CASE_METHOD(Digest, "a newer note that differs from the digest in a figure is shown",
                 "[digest][recall]") {
  project.succeed({"remember", "The staging database listens behind pgbouncer on port 6432"});
  CHECK_THAT(session.start().notes, contains("6432"));
  project.succeed({"remember", "The staging database listens behind pgbouncer on port 7000"});

  CHECK_THAT(session.prompt("Connect to the staging database through pgbouncer").notes,
             contains("7000") && !contains("6432"));
}

TEST_CASE("resume outside a project points to init", "[digest]") {
  const Run run = Project().run({"resume"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.err, Catch::Contains("openwolf init"));
}
