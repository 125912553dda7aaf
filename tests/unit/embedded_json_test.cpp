#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/json/embedded.hpp"

using namespace wolf;

TEST_CASE("an object is found whatever prose stands around it", "[json][property]") {
  std::mt19937 random(18);
  const std::vector<std::string> pieces = {
      "{", "}", "\"", "\\", "```json\n", "so ", "\n", "[", "{\"other\": 1}"};
  for (int round = 0; round < 300; ++round) {
    const Json wanted = Json::object({{"answer", test::mixture(random, pieces, 6)}});
    const std::string prose = test::mixture(random, pieces, 8) + R"( {"answer": "a draft"} )" +
                              test::mixture(random, pieces, 8) + wanted.dump() +
                              test::mixture(random, pieces, 8);
    CAPTURE(prose);
    REQUIRE(jsonc::last_object_in(prose, "answer") == wanted);
  }
  CHECK(jsonc::last_object_in("{\"other\": 1} {\"answer\": ", "answer").is_null());
}
