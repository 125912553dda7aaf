#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/platform/clock.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

const std::string answer = "Pgbouncer drops idle staging connections after ninety seconds.";
const std::string related_prompt = "pgbouncer keeps dropping my staging connection";

// A project in which Claude Code writes transcripts.
class Talks {
public:
  Talks() { project.init(); }

  std::string transcript(const std::string& session) const {
    std::string slug = project.root();
    std::ranges::replace_if(
        slug, [](char c) { return !text::is_alnum(c); }, '-');
    return project.home() + "/.claude/projects/" + slug + "/" + session + ".jsonl";
  }
  void say(const std::string& session, const std::string& role, const Json& content) const {
    const std::string path = transcript(session);
    const std::string before = project.exists(path) ? project.read(path) : "";
    const Json record =
        Json::object({{"type", role},
                      {"uuid", std::to_string(before.size())},
                      {"sessionId", session},
                      {"cwd", project.root()},
                      {"timestamp", platform::iso_time(time)},
                      {"message", Json::object({{"role", role}, {"content", content}})}});
    project.write(path, before + record.dump() + "\n");
  }
  Json hook(const std::string& session, const std::string& event) const {
    return Conversation(project, session)
        .payload(event)
        .set("transcript_path", transcript(session));
  }
  void end_turn(const std::string& session) const {
    Conversation(project, session).send(hook(session, "Stop"));
  }
  Json hits(const std::string& query) const {
    return project.succeed({"recall", "--json", query}).json()["local"];
  }
  Json listed() const { return project.succeed({"sessions", "list", "--json"}).json()["sessions"]; }

  Project project;
  int64_t time = platform::now_ms();
};

} // namespace

TEST_CASE("each turn's end adds what was said and done since the last", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "user", "Where do walruses sleep?");
  talks.end_turn("one");
  talks.say("one", "assistant", Json::parse(R"([{"type": "text", "text": "On floes."},
      {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "make igloo"}}])"));
  talks.say("one", "user", Json::parse(R"([{"type": "tool_result", "content": "narwhal"}])"));
  talks.end_turn("one");
  talks.end_turn("one");

  CHECK(talks.hits("walrus").size() == 1);
  const Json hit = talks.hits("floe").at(0);
  CHECK(hit["file"] == talks.transcript("one"));
  CHECK(hit["line"] == 2);
  CHECK(hit["role"] == "assistant");
  CHECK(talks.hits("igloo").at(0)["text"] == "$ make igloo");
  CHECK(talks.hits("narwhal").empty());
  CHECK(talks.listed().at(0)["title"] == "Where do walruses sleep?");
  CHECK_THAT(talks.project.succeed({"sessions", "show", "on"}).out,
             Contains("On floes.\n  $ make"));
  CHECK(talks.project.run({"sessions", "show", "two"}).exit_code == 1);
}

TEST_CASE("hooks at the same moment keep a turn once", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "user", "Walruses sleep.");
  std::vector<Process> hooks;
  for (const std::string event : {"Stop", "Stop", "SessionEnd", "Stop"}) {
    hooks.push_back(talks.project.start({"hook", "claude"}, talks.hook("one", event).dump()));
  }
  for (Process& hook : hooks) {
    hook.wait();
  }

  CHECK(talks.hits("walrus").size() == 1);
}

TEST_CASE("a reply is ranked by the question before it", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "user", "Which port does the walrus service use?");
  talks.say("one", "assistant", "That would be port 6543, as far as I can tell.");
  talks.say("two", "assistant", "Port 80.");
  talks.project.succeed({"sessions", "index"});

  CHECK_THAT(talks.hits("walrus service port").at(0)["text"].string(), !Contains("80"));
  CHECK(talks.hits("walrus service port").at(2)["text"] == "Port 80.");
}

TEST_CASE("the end of a long answer is found and shown", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "assistant", repeated("Some words of no interest. ", 200) + answer);
  talks.end_turn("one");

  CHECK_THAT(talks.hits("pgbouncer").at(0)["snippet"].string(), Contains(answer));
}

TEST_CASE("a past conversation comes up in a later session but not in its own",
          "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "user", related_prompt);
  talks.say("one", "assistant", "Raise its idle limit.");
  talks.end_turn("one");

  CHECK(Conversation(talks.project, "one").prompt(related_prompt).silent());
  CHECK_THAT(Conversation(talks.project, "two").prompt(related_prompt).notes,
             Contains("past conversation") && Contains("the assistant said: \"Raise its idle"));
}

TEST_CASE("a prompt brings no echo, next step or acknowledgement", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "user",
            GENERATE(as<std::string>(), related_prompt,
                     "Please fix how pgbouncer drops staging connections at night."));
  talks.say("one", "assistant",
            "Let me look at why pgbouncer drops staging connections in its log.");
  talks.say("one", "assistant",
            GENERATE(as<std::string>(), "Done.", "Understood, thanks!",
                     "Pgbouncer drops staging connections."));
  talks.end_turn("one");

  CHECK(Conversation(talks.project, "two").prompt(related_prompt).silent());
}

TEST_CASE("what is said again and again to the letter is not offered", "[recall][sessions]") {
  Talks talks;
  for (const std::string session : {"one", "two", "three"}) {
    CHECK(Conversation(talks.project, session).prompt(related_prompt).silent() ==
          (session == "one"));
    ++talks.time;
    talks.say(session, "user", answer + " Follow the runbook for such incidents.");
    talks.end_turn(session);
  }

  CHECK(Conversation(talks.project, "four").prompt(related_prompt).silent());
}

TEST_CASE("only what the user typed is a query or a title", "[recall][sessions]") {
  const Talks talks;
  const std::string instruction =
      "<system-instruction>" + related_prompt + "</system-instruction>\n";
  talks.say("one", "user", instruction + "Walruses sleep.");
  talks.say("one", "assistant", answer);
  talks.end_turn("one");
  const Conversation next(talks.project, "two");

  CHECK(talks.listed().at(0)["title"] == "Walruses sleep.");
  for (const std::string& untyped :
       {"<task-notification>" + related_prompt + "</task-notification>\nRead the output",
        instruction + "Go on", "Implement the following plan:\n\n" + related_prompt}) {
    CHECK(next.prompt(untyped).silent());
  }
  CHECK_THAT(next.prompt("/debug " + related_prompt).notes, Contains(answer));
}

TEST_CASE("a long answer is offered by its few sentences on the subject", "[recall][sessions]") {
  const Talks talks;
  const std::string filler = repeated("Camels cross deserts slowly. ", 15);
  talks.say("one", "assistant", filler + answer + " " + filler);
  talks.say("one", "assistant",
            "Pgbouncer is installed. " + filler + "Staging is quiet. " + filler +
                "One connection was dropped.");
  talks.end_turn("one");

  const std::string notes = Conversation(talks.project, "two").prompt(related_prompt).notes;
  CHECK_THAT(notes, Contains("said: \"" + answer));
  CHECK(notes.size() < 350);
}

TEST_CASE("among many messages a question is answered and a chance overlap is not shown",
          "[recall][sessions]") {
  const Talks talks;
  talks.project.write(talks.transcript("filler"),
                      repeated(R"({"type":"assistant","message":{"content":"The build passes."}})"
                               "\n",
                               400));
  talks.say("one", "user", "Regenerate the walrus fixtures.");
  talks.say("one", "assistant", "Fourteen snapshots differed.");
  talks.say(
      "one", "user",
      GENERATE(as<std::string>(), "The narwhal port is 6543.", "Set the narwhal port to 6543."));
  talks.project.succeed({"sessions", "index"});
  const Conversation next(talks.project, "two");

  CHECK(next.prompt("Regenerate walrus snapshots").silent());
  CHECK(next.prompt("Draw a narwhal in the port of Oslo, with gulls, cranes and ferries").silent());
  CHECK_THAT(next.prompt("Remind me, which port did we pick for narwhal?").notes, Contains("6543"));
}

TEST_CASE("an earlier paste or a shared address is no match", "[recall][sessions]") {
  const Talks talks;
  const std::string log = repeated("level=INFO exporter flushed walrus shard to quay\n", 10);
  talks.say("one", "user", log + "level=WARN narwhal gateway refused eleven parcels");
  talks.say("one", "assistant",
            "Opened https://forge.example/polar/floe/pull/65 with the otter patch.");
  talks.end_turn("one");
  const Conversation next(talks.project, "two");

  CHECK(next.prompt(log + "level=WARN disk is full").silent());
  CHECK(next.prompt("Look at https://forge.example/polar/floe/pull/66").silent());
}

TEST_CASE("an old message is found behind any number of newer matches", "[recall][sessions]") {
  Talks talks;
  talks.time -= 86'400'000;
  talks.say("old", "assistant", "Walrus herd.");
  talks.end_turn("old");
  talks.project.write(
      talks.transcript("new"),
      repeated(R"({"type":"assistant","message":{"content":"herd 1 2 3 4 5 6 7 8 9 walrus"}})"
               "\n",
               13'000));
  talks.project.succeed({"sessions", "index"});

  CHECK(talks.hits("walrus herd").at(0)["text"] == "Walrus herd.");
}

TEST_CASE("a fork is not told the words that it began with", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "assistant", answer);
  talks.end_turn("one");
  talks.say("fork", "assistant", answer);
  const auto prompt = [&](const std::string& session) {
    return Conversation(talks.project, session)
        .send(talks.hook(session, "UserPromptSubmit").set("prompt", related_prompt));
  };

  CHECK(prompt("fork").silent());
  CHECK(prompt("one").silent());
  CHECK(text::lines(prompt("other").notes).size() == 1);
}

TEST_CASE("forgetting a session removes its checkpoint and its log", "[recall][sessions]") {
  const Talks talks;
  for (const auto& [session, goal] : {std::pair{"one", "plan zanzibar"}, {"two", "plan lisbon"}}) {
    Conversation(talks.project, session).prompt(goal);
    talks.say(session, "user", goal);
    talks.end_turn(session);
  }

  talks.project.succeed({"sessions", "forget", "one"});

  CHECK(talks.project.wolf_files_holding("zanzibar").empty());
  CHECK_THAT(talks.project.succeed({"handoff", "list"}).out, Contains("lisbon"));
}

TEST_CASE("a conversation outlives its transcript and the index", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "assistant", answer);
  CHECK(talks.project.succeed({"sessions", "index", "--json"}).json()["turns"] == 1);
  CHECK(talks.project.succeed({"sessions", "index", "--json"}).json()["turns"] == 0);

  talks.project.remove(talks.transcript("one"));
  talks.end_turn("one");
  talks.project.remove(".wolf/state/recall.db");
  talks.project.succeed({"sessions", "index"});
  CHECK(talks.hits("pgbouncer").size() == 1);

  talks.project.remove(".git/openwolf/top/recall.conversations.db");
  CHECK(talks.hits("pgbouncer").empty());
}

TEST_CASE("a rewritten transcript replaces what was kept of it", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "assistant", answer);
  talks.end_turn("one");
  talks.project.remove(talks.transcript("one"));
  talks.say("one", "user", "Walruses.");
  talks.end_turn("one");

  CHECK(talks.hits("pgbouncer").empty());
  CHECK(talks.hits("walrus").size() == 1);
}

TEST_CASE("a forgotten session stays gone", "[recall][sessions]") {
  const Talks talks;
  talks.say("one", "assistant", "The zanzibar plan.");
  talks.say("other", "assistant", answer);
  talks.project.succeed({"sessions", "index"});
  talks.say("unread", "assistant", "The zanzibar budget.");

  CHECK_THAT(talks.project.run({"sessions", "forget", "o"}).err, Contains("several sessions"));
  talks.project.succeed({"sessions", "forget", "one", "--dry-run"});
  REQUIRE(talks.hits("zanzibar").size() == 1);
  talks.project.succeed({"sessions", "forget", "one"});
  talks.project.succeed({"sessions", "forget", "unread"});
  CHECK(talks.project.wolf_files_holding("zanzibar").empty());

  talks.say("one", "assistant", "More on zanzibar.");
  talks.end_turn("one");
  talks.project.remove(".wolf/state/recall.db");
  talks.project.succeed({"sessions", "index"});
  CHECK(talks.hits("zanzibar").empty());
  CHECK(talks.listed().size() == 1);
}

TEST_CASE("private text and secrets in a conversation are not kept",
          "[recall][sessions][fault31]") {
  const Talks talks;
  talks.say("one", "user", "Walruses <Private>orca</private> nap. <private>narwhal");
  talks.say("one", "assistant", Json::parse(R"([{"type": "tool_use", "id": "t", "name": "Bash",
      "input": {"command": "mysql -pFAKE123 zoo"}}])"));
  talks.end_turn("one");

  CHECK(talks.hits("walrus mysql").size() == 2);
  for (const std::string hidden : {"orca", "narwhal", "FAKE123", "fake123"}) {
    CHECK(talks.project.wolf_files_holding(hidden).empty());
  }
}

TEST_CASE("the oldest conversations go when a retention limit is reached", "[recall][sessions]") {
  Talks talks;
  const std::string filler = repeated(" filler", 100);
  talks.time -= int64_t{10} * 86'400'000;
  talks.say("old", "user", "Walruses" + filler);
  talks.end_turn("old");
  const auto [key, value] = GENERATE(std::pair{"recall.sessions_max_kb", "1"},
                                     std::pair{"recall.sessions_max_days", "7"});
  talks.project.succeed({"config", "set", key, value});
  talks.time = platform::now_ms();
  talks.say("new", "user", "Camels" + filler);
  talks.end_turn("new");

  CHECK(talks.hits("walrus").empty());
  talks.project.succeed({"sessions", "index"});
  CHECK(talks.hits("walrus").empty());
  CHECK(talks.hits("camel").size() == 1);
}

TEST_CASE("no conversation is kept once that is switched off", "[recall][sessions]") {
  const Talks talks;
  talks.project.succeed({"config", "set", "recall.sessions", "false"});
  talks.say("one", "assistant", answer);
  talks.end_turn("one");

  CHECK(talks.project.run({"sessions", "index"}).exit_code == 1);
  CHECK(talks.project.wolf_files_holding("gbouncer").empty());
}

TEST_CASE("what was replaced or forgotten does not return through a conversation", "[stale]") {
  Talks talks;
  talks.time -= 60'000;
  const std::string old_words = "The staging pgbouncer listens on port 6432.";
  talks.say("one", "user", "For the record: " + old_words);
  talks.end_turn("one");
  const std::string id =
      talks.project.succeed({"remember", old_words, "--json"}).json()["id"].string();
  const auto told = [&](const std::string& session) {
    return Conversation(talks.project, session)
        .prompt("which port does the staging pgbouncer listen on?")
        .notes;
  };
  REQUIRE_THAT(told("two"), Contains("6432"));

  SECTION("replaced") {
    talks.project.succeed(
        {"remember", "Since March, staging pgbouncer has port 7000.", "--replace", id});
    const Json hits = talks.hits("staging pgbouncer listens");
    REQUIRE(hits.size() == 3);
    CHECK_THAT(hits.at(0)["text"].string(), Contains("7000"));
    CHECK_THAT(hits.at(1)["outdated"].string(),
               Contains("replaced by " + hits.at(0)["id"].string()));
    CHECK_THAT(hits.at(2)["outdated"].string(), Contains("replaced by"));
    CHECK_THAT(told("three"), Contains("7000") && !Contains("6432"));
  }
  SECTION("forgotten, until it is said again") {
    talks.project.succeed({"forget", id});
    CHECK(told("three").empty());
    CHECK_THAT(talks.project.succeed({"recall", "record"}).out, Contains("was forgotten"));
    talks.time += 600'000;
    talks.say("four", "user", "After all, " + old_words);
    talks.end_turn("four");
    CHECK(!talks.hits("pgbouncer").at(0).has("outdated"));
  }
  SECTION("only enforced") {
    talks.project.succeed({"remember", old_words, "--forbid", "5432", "--replace", id});
    CHECK(!talks.hits("record").at(0).has("outdated"));
  }
}

TEST_CASE("the conversations of `run` are counted outside a project and found inside one",
          "[stale]") {
  Talks talks;
  Project& project = talks.project;
  const std::string outside = project.scratch() + "/outside";
  project.write(outside + "/a.txt", "");
  const auto status = [&] { return project.run({"status", "--json"}, "", outside); };
  CHECK(status().exit_code == 0);
  CHECK(status().json()["conversations"] == 0);

  // A stand-in for the agent, since only the notes that `run` sets up are needed.
  project.write(project.scratch() + "/bin/claude", "#!/bin/sh\n");
  REQUIRE(project.shell("chmod +x ../bin/claude").exit_code == 0);
  project.environment["PATH"] = project.scratch() + "/bin:/usr/bin:/bin";
  REQUIRE(project.run({"run", "claude"}, "", outside).exit_code == 0);
  talks.say("own", "user", "Walruses sleep on floes.");
  talks.end_turn("own");
  project.write(project.home() + "/.claude/projects/-outside/far.jsonl",
                text::replace_all(text::replace_all(project.read(talks.transcript("own")),
                                                    project.root(), outside),
                                  "\"own\"", "\"far\""));
  REQUIRE(project.run({"sessions", "index"}, "", outside).exit_code == 0);
  project.succeed({"skills", "add", "reframe"});

  const Json counts = status().json();
  CHECK(counts["conversations"] == 2);
  CHECK(counts["preferences"] == 0);
  CHECK(counts["skills"] == 1);
  const Json hits = project.succeed({"recall", "walruses", "--all", "--json"}).json()["local"];
  REQUIRE(hits.size() == 2);
  CHECK(hits.at(1)["session"] == "far");
  CHECK(hits.at(1)["project"] == "anywhere");
}
