#include "engine/session/session_log.hpp"

#include "support/catch.hpp"
#include "support/project.hpp"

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
