#include "support/catch.hpp"
#include "support/conversation.hpp"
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
             contains("## Changed in this session\na.js\n") && contains("first"));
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

TEST_CASE("resume outside a project points to init", "[digest]") {
  const Run run = Project().run({"resume"});
  CHECK(run.exit_code == 1);
  CHECK_THAT(run.err, Catch::Contains("openwolf init"));
}
