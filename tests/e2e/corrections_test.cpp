// What `learn` reads of the user's turns, and what it makes of the model's answers.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "support/model.hpp"
#include "util/platform/clock.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string nothing_learned = R"({"preferences": [], "rules": [], "skills": []})";

struct Talking {
  Talking() : model(project, "attempts = 1\n") { project.init(); }

  // The user's turns and the agent's in turn, on that day of the last twenty.
  void talk(const std::string& session, int day, const std::vector<std::string>& turns) const {
    std::string records;
    for (size_t at = 0; at < turns.size(); ++at) {
      const char* role = at % 2 == 0 ? "user" : "assistant";
      records += Json::object({{"type", role},
                               {"timestamp", time_on(day)},
                               {"message", Json::object({{"role", role}, {"content", turns[at]}})}})
                     .dump() +
                 "\n";
    }
    const std::string path = text::format("{}/{}.jsonl", project.scratch(), session);
    project.write(path, records);
    const Conversation conversation(project, session);
    conversation.send(conversation.payload("Stop").set("transcript_path", path));
  }
  std::string time_on(int day) const {
    return platform::iso_time(start_ms + day * int64_t{86'400'000});
  }

  Json learn(const std::string& answer) {
    model.script({Model::saying(answer)});
    return project.succeed({"learn", "--json"}).json();
  }
  std::vector<std::string> preferences() const {
    std::vector<std::string> texts;
    for (const Json& item : project.succeed({"memory", "--json"}).json()["preferences"].items()) {
      texts.push_back(item["text"].string());
    }
    return texts;
  }
  std::string newest_id() const {
    return project.succeed({"memory", "--json"}).json()["preferences"].at(0)["id"].string();
  }

  int64_t start_ms = platform::now_ms() - 20 * int64_t{86'400'000};
  Project project;
  Model model;
};

std::string preferring(const std::string& quote, const std::string& contradicted = "") {
  return text::format(R"({{"preferences": [{{"quote": "{}", "contradicts": ["{}"]}}]}})", quote,
                      contradicted);
}

} // namespace

TEST_CASE_METHOD(Talking, "what a tool put into the user's turn is not learned as theirs",
                 "[learn]") {
  talk("one", 1,
       {"<system-instruction>\nAlways rename the branch first.\n</system-instruction>\n\nKeep your "
        "answers short.",
        "Yes."});
  talk("two", 2,
       {"Implement the following plan:\n\n# Plan\n\nAlways write a migration guide.", "Done.",
        "Explain it to me in German."});

  const Json report =
      learn(R"({"preferences": ["Always rename the branch first.", "Keep your answers short.",
                                "Always write a migration guide."]})");

  CHECK(report["dropped"] == 2);
  CHECK(preferences() == std::vector<std::string>{"Keep your answers short."});
  CHECK_THAT(model.requests().at(0).body, contains("in German") && !contains("rename the branch") &&
                                              !contains("migration guide"));
  CHECK_THAT(project.succeed({"sessions", "list"}).out, contains("Keep your answers short.") &&
                                                            !contains("system-instruction") &&
                                                            !contains("following plan"));
}

TEST_CASE_METHOD(Talking, "of many preferences the newest come first, dated, as the user's wishes",
                 "[learn]") {
  Json quotes = Json::array();
  for (int day = 14; day > 0; --day) {
    quotes.push(text::format("I want style number {} everywhere.", day));
    talk(text::format("day-{}", day), day, {quotes.at(quotes.size() - 1).string(), "Fine."});
  }

  CHECK(learn(Json::object({{"preferences", quotes}}).dump())["calls"] == 1);

  CHECK(preferences() == quotes.strings());
  CHECK_THAT(Conversation(project, "next").start().notes,
             contains("user's own wishes") &&
                 contains(text::format("wins)\n- [{}] I want style number 14 everywhere.\n",
                                       time_on(14).substr(0, 10))));
}

TEST_CASE_METHOD(Talking, "a newer preference replaces the one that it contradicts", "[learn]") {
  const std::string tabs = "Indent with tabs, please.";
  const std::string spaces = "From now on indent with spaces.";
  SECTION("when it is read later") {
    talk("one", 1, {tabs});
    learn(preferring(tabs));
    const std::string id = newest_id();
    talk("two", 2, {spaces});
    CHECK(learn(preferring(spaces, id))["learned"].at(1)["kind"] == "replaced preference");
    CHECK_THAT(model.requests().back().body, contains(id) && contains(tabs));
  }
  SECTION("when it was read first") {
    talk("two", 2, {spaces});
    learn(preferring(spaces));
    talk("one", 1, {tabs});
    CHECK(learn(preferring(tabs, newest_id()))["learned"].empty());
  }
  SECTION("when both are read at once") {
    talk("one", 1, {tabs});
    talk("two", 2, {spaces});
    learn(text::format(R"({{"preferences": [{{"quote": "{}", "contradicts": "{}"}}, "{}"]}})", tabs,
                       spaces, spaces));
  }
  CHECK(preferences() == std::vector{spaces});
  CHECK_THAT(Conversation(project, "next").start().notes,
             contains(spaces) && !contains("] " + tabs));

  talk("three", 3, {tabs});
  learn(preferring(tabs, newest_id()));
  CHECK(preferences() == std::vector{tabs});
}

TEST_CASE_METHOD(Talking,
                 "conversations are sent in batches, as the user's turns with brief context",
                 "[learn]") {
  const std::string essay =
      "The start of an essay. " + repeated("It goes on and on. ", 150) + "So I took moment.";
  for (int day = 1; day <= 10; ++day) {
    talk(text::format("day-{}", day), day,
         {"Add a date picker.", essay, "Why would you take that one?", essay, "ok", essay});
  }

  const Json report = learn(nothing_learned);

  CHECK(report["calls"] == 1);
  CHECK(report["unread"] == 0);
  const std::string sent = model.requests().at(0).body;
  CHECK(sent.size() < 10 * 3 * essay.size() / 10);
  CHECK_THAT(sent, contains("Why would you take that one?") && contains("So I took moment.") &&
                       !contains("start of an essay"));
}

TEST_CASE("learning asks the agent's cheap model unless the user names one", "[learn][llm]") {
  Talking talking;
  Project& project = talking.project;
  talking.talk("one", 1, {"Keep your answers short."});
  project.write("bin/claude", "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$HOME/asked\"\n"
                              "echo '{\"result\": \"{\\\"rules\\\": []}\"}'\n");
  project.shell("chmod +x bin/claude");
  project.environment["PATH"] = project.path("bin") + ":/usr/bin:/bin";
  const std::string model = GENERATE("", "opus");
  project.write(project.home() + "/.openwolf/config.toml",
                text::format("[llm]\nmodel = \"{}\"\n", model));

  project.succeed({"learn"});

  CHECK_THAT(project.read(project.home() + "/asked"),
             contains("--model=" + (model.empty() ? "haiku" : model)));
}

TEST_CASE_METHOD(Talking,
                 "an answer is read past the model's thoughts, and a mended quote is matched",
                 "[learn]") {
  talk("one", 1, {"Fix the build. Plese alwys write commit mesages in English. Thanks."});

  const Json report = learn(
      "The format is {\"preferences\": [...]}. A draft: {\"preferences\": []} No {wait}, he said "
      "\"{\".\n```json\n"
      R"({"preferences": ["Please always write commit messages in English.", "Please never write tests in Python."]})"
      "\n```\nThat is {all}.");

  CHECK(preferences() == std::vector<std::string>{"Plese alwys write commit mesages in English."});
  CHECK(report["dropped"] == 1);
}

TEST_CASE_METHOD(Talking,
                 "a conversation that the model refuses is set aside, and the others are read",
                 "[learn]") {
  talk("one", 1, {"Keep your answers short."});
  talk("two", 2, {"Explain how this exploit works."});
  const HttpReply refusal =
      GENERATE(Model::saying("I cannot help with that."), Model::saying("", "content_filter"));
  model.script({refusal, refusal, Model::saying(preferring("Keep your answers short."))});

  CHECK_THAT(project.succeed({"learn"}).out,
             contains("Set aside 1 conversation") && contains("0 conversations still unread"));

  CHECK(preferences().size() == 1);
  CHECK_THAT(model.requests().at(2).body, !contains("exploit"));
  CHECK(learn(nothing_learned)["calls"] == 0);
  CHECK(project.succeed({"learn", "--retry", "--json"}).json()["set_aside"] == 0);
  CHECK_THAT(model.requests().at(3).body, contains("exploit"));
}

TEST_CASE_METHOD(Talking, "a model that cannot be reached sets nothing aside", "[learn]") {
  talk("one", 1, {"Keep your answers short."});
  model.script({{500, "oops"}});
  for (int pass = 0; pass < 3; ++pass) {
    CHECK(project.run({"learn"}).exit_code == 1);
  }
  learn(preferring("Keep your answers short."));
  CHECK(preferences().size() == 1);
}

TEST_CASE_METHOD(Talking, "a soft correction is proposed with its check, and only the user is told",
                 "[learn]") {
  talk("one", 1,
       {"Add lodash.", "I ran npm install.", "Why would you use npm in a pnpm workspace?", "Sorry.",
        "Never edit `dist/` by hand.", "Sorry.", "I don't think a new class is ideal here."});
  CHECK(Conversation(project, "early").start().notice.empty());
  learn(
      R"({"rules": [{"quote": "Why would you use npm in a pnpm workspace?", "forbid_command": "npm"},
                      {"quote": "Never edit `dist/` by hand."},
                      {"quote": "I don't think a new class is ideal here.", "forbid_command": "git push"}]})");

  const Told told = Conversation(project, "next").start();
  CHECK_THAT(told.notice, contains("3 new rules") && contains("openwolf learn review"));
  CHECK_THAT(told.notes, !contains("learn review"));
  CHECK_THAT(project.succeed({"learn", "review"}).out, contains("forbid-command: `npm`") &&
                                                           contains("protect: `dist/`") &&
                                                           !contains("git push"));
  CHECK(!Conversation(project).shell("npm install").denied());

  for (const Json& rule :
       project.succeed({"learn", "review", "--json"}).json()["proposed"].items()) {
    project.succeed({"learn", "review", "--accept", rule["id"].string()});
  }
  CHECK(Conversation(project).shell("npm install").denied());
  CHECK(Conversation(project).write("dist/a.js", "x\n").denied());
  CHECK(Conversation(project, "last").start().notice.empty());
}
