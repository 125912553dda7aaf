#include "setup/wiring/values.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::wiring;

TEST_CASE("a value that was set in any settings comes out byte for byte", "[wiring]") {
  const bool is_toml = GENERATE(false, true);
  const context::Change change{.path = is_toml ? "a.toml" : "a.json",
                               .at = is_toml ? std::vector<std::string>{"size"}
                                             : std::vector<std::string>{"model", "size"},
                               .value = 0.25};
  const std::vector<std::string> pieces =
      is_toml ? std::vector<std::string>{"size=1_0", "a = 1", "# size = 2", "[b]", "\n", "\n", " "}
              : std::vector<std::string>{R"("model":{"size":1e1})",
                                         R"("model": { })",
                                         R"("a":1)",
                                         R"("model": {"b": 2,})",
                                         "/* c */",
                                         "// d\n",
                                         ",",
                                         "\n  ",
                                         " "};
  std::mt19937 random(17);
  int valid = 0;
  for (int round = 0; round < 600; ++round) {
    const std::string inner = test::mixture(random, pieces, 5);
    std::string source =
        (round % 3 == 0 ? "\xEF\xBB\xBF" : "") + (is_toml ? inner : "{" + inner + "}");
    source = round % 2 == 0 ? text::replace_all(source, "\n", "\r\n") : source;
    std::string previous;
    try {
      previous = value_in(source, change);
    } catch (const Error&) {
      continue;
    }
    CAPTURE(source);
    ++valid;
    Receipt receipt;
    receipt.existed = true;
    const std::string changed = with_value(source, change, receipt);
    REQUIRE(value_in(changed, change) == "0.25");
    REQUIRE(without_value(changed, change, previous, receipt) == source);
  }
  CHECK(valid > 100);
}
