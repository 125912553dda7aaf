#include "formats/salvage.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;

namespace {

std::string records_in(std::string_view damaged) {
  const knowledge::SoundLog log = knowledge::sound_buglog(damaged, "buglog.json");
  CHECK_THAT(log.damage, test::contains("buglog.json") && test::contains("--repair"));
  return Json::parse(log.json)["bugs"].dump();
}

} // namespace

TEST_CASE("the usual slips in a bug log lose no record", "[salvage][fault2]") {
  const char* conflicted = "[{\"id\": \"a\", \"fix\": \"x\"\n<<<<<<< HEAD\n}\n=======\n}, {\"id\": "
                           "\"b\"}\n>>>>>>> two\n]";
  for (const char* damaged : {R"({"bugs": [{"id": "a", "fix": "x",}, {"id": "b"},]})",
                              R"({"bugs": [{"id": "a" "fix": "x"} {"id": "b"}]})",
                              R"({"bugs": [{"id": "a", "fix": "x"}]} {"id": "b"})",
                              R"({"bugs": [{"id": "a", "fix": "x"}]}, {"id": "b"}]})",
                              R"({"bugs": [{"id": "a", "fix": "x", {"id": "b"}]})",
                              R"({"bugs": [{"id": "a", "fix": "x"}, "id": "b"}]})",
                              R"([{"id": "a", /* why */ fix: "x"}, {"id": "b)", conflicted}) {
    CAPTURE(damaged);
    CHECK(records_in(damaged) == R"([{"id":"a","fix":"x"},{"id":"b"}])");
  }
  CHECK(records_in("[{\"fix\": \"Say \"hi\", then\nC:\\dir \\u00e9\"}]") ==
        R"([{"fix":"Say \"hi\", then\nC:\\dir é"}])");
}

TEST_CASE("whichever mark is missing from a log its texts are all there", "[salvage][property]") {
  Json bugs = Json::array();
  for (int index = 0; index < 3; ++index) {
    bugs.push(Json::object({{"id", text::format("id{}", index)},
                            {"tags", Json::array({text::format("tag{}", index)})},
                            {"fix", text::format("fix{}", index)}}));
  }
  const std::string log = Json::object({{"version", 1}, {"bugs", bugs}}).pretty();
  for (size_t at = 0; (at = log.find_first_of("{}[],:\"", at)) != std::string::npos; ++at) {
    const std::string damaged = std::string(log).erase(at, 1);
    const std::string saved = knowledge::sound_buglog(damaged, "buglog.json").json;
    CAPTURE(damaged, saved);
    for (const char* word : {"id0", "id1", "id2", "tag0", "tag1", "tag2", "fix0", "fix1", "fix2"}) {
      REQUIRE(text::contains(saved, word));
    }
  }
}

TEST_CASE("any text gives a log that parses", "[salvage][property][fault15]") {
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    const std::string damaged = test::mixture(random,
                                              {"{", "}", "[", "]", ",", ":", "\"", "\\", "\\u12",
                                               "/*", "//", "\n", "a", "\"bugs\"", "\xff"},
                                              20);
    CAPTURE(damaged);
    REQUIRE(
        knowledge::sound_buglog(knowledge::sound_buglog(damaged, "f").json, "f").damage.empty());
  }
  CHECK(knowledge::salvaged_values(test::repeated("[{\"a\":", 50'000)).size() == 1);
}
