#include "engine/config/toml.hpp"
#include "support/catch.hpp"

#include <openwolf/boundary.hpp>

#include <array>
#include <random>

using namespace wolf;

namespace {

std::string values_in(const Json& table) {
  std::string values;
  for (const auto& [key, value] : table.members()) {
    const std::string inner = value.is_object() ? values_in(value) : value.dump();
    if (!inner.empty() && key != "whole") {
      values.append(key).append("(").append(inner).append(")");
    }
  }
  return values;
}

std::string outcome_of(const std::string& text) {
  try {
    return values_in(parse_toml(text));
  } catch (const Error& error) {
    return error.what();
  }
}

} // namespace

TEST_CASE("skipping comments changes neither the values nor the faults", "[config]") {
  const std::array pieces = {"\n",    "\n",      "\n",  "\r\n",    "\r",    "# a long remark",
                             "#",     "[a]\n",   "[b]", "[a.b]",   "x = 1", "y = \"#\"",
                             "z = [", "1,",      "]",   "s = '''", "'''",   " ",
                             "\t",    "\xc3\xa4"};
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::string text;
    for (auto left = random() % 9; left > 0; --left) {
      text += pieces.at(random() % pieces.size());
    }
    CAPTURE(text);
    // After a multi-line string, all is left to toml++.
    REQUIRE(outcome_of("# as long here\n" + text) == outcome_of("whole = ''''''\n" + text));
  }
}

TEST_CASE("a comment may be in any encoding", "[config]") {
  CHECK(outcome_of("# f\xfcr uns\r\n[a]\r\nx = 1\r\n") == "a(x(1))");
}
