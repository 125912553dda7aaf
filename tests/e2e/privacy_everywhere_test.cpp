// Privacy across all modules. Whatever must stay hidden holds "zq7", in either case.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string key = "sk_live_ZQ7FAKE0123456789";

const Project::Files notes = {
    {".wolf/STATUS.md", "# Status\n\n## Next\n- Ship the parser <PRIVATE>for zq7 Ltd</private>\n"
                        "- Log in with mysql -pZQ7FAKE\n<private>\n- zq7 never closed\n"},
    {".wolf/cerebrum.md",
     "# Cerebrum\n\n## Do-Not-Repeat\n\n"
     "- [2026-01-02] Keep src/pay.js small <private>as <private>zq7</private> zq7 asked</private>\n"
     "<private>\n- [2026-01-03] Never tell zq7 about src/pay.js\n</private>\n\n"
     "## Key Learnings\n\n- Staging is postgres://app:ZQ7FAKE@db/shop\n"},
    {".wolf/buglog.json",
     R"({"version": 1, "bugs": [{"id": "bug-001", "file": "src/pay.js",
         "error_message": "Charged twice <private>at zq7 Ltd</private>",
         "root_cause": "Sent {\"password\": \"ZQ7FAKE\"}", "fix": "Retry once <private>zq7"}]})"}};

// Everything that the model and the user are told in two sessions.
std::string work_in(const Project& project) {
  const Conversation agent(project);
  const Conversation next(project, "session-b");
  std::string all = project.succeed({"scan"}).out;
  for (const Told& told :
       {agent.start(), agent.prompt("Fix src/pay.js <private>for zq7</private>"),
        agent.read("src/pay.js"), agent.edit("src/pay.js", '"' + key + '"', "process.env.KEY"),
        agent.write("src/new.js", source_text("Refunds <private>zq7</private>", 200)),
        agent.shell("npm test -- --token ZQ7FAKE # <private>zq7</private>", "bad " + key, 1),
        agent.stop(), agent.compact(), agent.end(), next.start(), next.read("src/new.js")}) {
    all += told.notes + told.denial + told.replacement.value_or("");
  }
  // A note that may be written back is shown with its secrets.
  for (const auto& note : notes) {
    all += text::replace_all(next.read(note.first).replacement.value(), "ZQ7FAKE", "");
  }
  for (const char* command : {"resume", "rules", "status", "scan"}) {
    for (const Run& run : {project.run({command}), project.run({command, "--json"})}) {
      all += run.out + run.err;
    }
  }
  return all;
}

} // namespace

TEST_CASE("private text and secrets reach no answer and no other file",
          "[privacy][fault31][fault32][fault33]") {
  const Project project(
      {{"src/pay.js", source_text("Takes payments with " + key + " <private>zq7</private>", 200) +
                          "const stripe = \"" + key + "\";\n"},
       {".env", "# zq7\nKEY=" + key + "\n"}});
  project.init();
  project.write(".wolf/config.toml",
                "[activity]\nenabled = true\n[anatomy]\nhint_min_tokens = 0\n");
  for (const auto& [path, content] : notes) {
    project.write(path, content);
  }

  const std::string told = work_in(project);

  for (const char* shown : {"Ship the parser", "Keep src/pay.js small", "Charged twice",
                            "Takes payments with", "npm test -- --token ***"}) {
    CHECK_THAT(told, contains(shown));
  }
  CHECK_THAT(text::lower(told), !contains("zq7"));
  for (const auto& [path, content] : notes) {
    CHECK(project.read(path) == content);
    project.remove(path);
  }
  CHECK(project.wolf_files_holding("zq7").empty());
  CHECK(project.wolf_files_holding("ZQ7").empty());
}
