#include "engine/session/session_log.hpp"

#include "support/catch.hpp"
#include "support/project.hpp"

#include <random>

using namespace wolf;

TEST_CASE("a record that is cut at any byte is passed over", "[session][fault4]") {
  const std::string record = "\nevent\t\tkey\t[17,[{\"a\":[1,\"],\"]},[2]]]";
  const test::Project project;
  for (size_t size = 0; size <= record.size(); ++size) {
    project.write("agent.id.log", record.substr(0, size) + "\nevent\t\tkey\t[18,null]\r");
    const std::vector<Record> found =
        SessionLog(project.root(), "agent", "id", SessionLog::Mode::memory_only).find({}, "");
    REQUIRE(found.size() == (size == record.size() ? 2 : 1));
    CHECK(found.back().time == 18);
    CHECK(found.front().data.dump() == (found.size() == 2 ? R"([{"a":[1,"],"]},[2]])" : "null"));
  }
}

namespace {

std::string listed(const std::vector<Record>& records) {
  std::string text;
  for (const Record& record : records) {
    text += std::to_string(record.position) + record.topic + record.actor + record.key + ",";
  }
  return text;
}

} // namespace

// A log that is only in memory has no blocks, so it is searched whole.
TEST_CASE("a long log gives what a search of all of it would", "[session]") {
  std::mt19937 random(GENERATE(1U, 2U, 3U));
  const auto one_of = [&](std::initializer_list<const char*> words) {
    return std::string(words.begin()[random() % words.size()]);
  };
  const auto key = [&] { return random() % 3 == 0 ? "" : "k\t" + std::to_string(random() % 200); };
  const test::Project project;
  const auto opened = [&](SessionLog::Mode mode) {
    return SessionLog(project.root(), "agent", "id", mode);
  };
  const std::string blocks = "agent.id.log.blocks";
  for (int life = 0; life < 2; ++life) {
    project.remove("agent.id.log"); // Its blocks stay, and are those of another log.
    SessionLog whole(project.root(), "agent", "none", SessionLog::Mode::memory_only);
    for (int hook = 0; hook < 40; ++hook) {
      SessionLog log = opened(SessionLog::Mode::append);
      for (int count = 0; count < 60; ++count) {
        const bool resets = random() % 150 == 0;
        const std::string topic = resets ? "reset" : one_of({"event", "a.read", "b.read", "held"});
        const std::string actor = one_of({"", "", "child"});
        const std::string its_key = resets ? one_of({"", "trim"}) : key();
        const Json data = std::string(random() % 400 == 0 ? 40'000 : random() % 200, 'x');
        log.append(topic, actor, its_key, data);
        whole.append(topic, actor, its_key, data);
      }
      if (hook == 25) {
        project.write(blocks, project.read(blocks).replace(3, 200, 200, '\0'));
      }
      SessionLog next =
          opened(hook % 3 == 0 ? SessionLog::Mode::memory_only : SessionLog::Mode::append);
      const uint64_t end = whole.last({}, "").value_or(Record()).position;
      for (int count = 0; count < 10; ++count) {
        const std::string topic = one_of({"", "event", "a.read", "reset", "none"});
        const std::string its_key = key();
        const std::string actor = one_of({"", "child"});
        const Query query{.topic = topic,
                          .key = its_key,
                          .scope = random() % 2 == 0 ? Scope::context : Scope::session,
                          .after = random() % 2 == 0 ? 0 : random() % end};
        const bool last_only = random() % 2 == 0;
        REQUIRE(listed(next.find(query, actor, last_only)) ==
                listed(whole.find(query, actor, last_only)));
      }
    }
    CHECK(project.read(blocks).size() > 10 * size_t{256});
  }
  SessionLog::remove(project.path("agent.id.log"));
  CHECK_FALSE(project.exists(blocks));
}
