#include "modules/rules/cerebrum/definitions.hpp"
#include "support/catch.hpp"

#include <array>
#include <random>

using namespace wolf::cerebrum;

TEST_CASE("a definition is told from a use by the look of its line", "[stale]") {
  for (const char* line :
       {"    async def load_all(self):", "export default function load_all() {",
        "func (s *Store) load_all(id int) error {", "pub(crate) fn load_all<T>(x: T) {",
        "export const load_all = () => 1;", "std::string Store::load_all(int id,",
        "  public void load_all(int id) {", "  load_all(id) {", "class load_all:"}) {
    CAPTURE(line);
    CHECK(defines(definitions_of(line), "load_all"));
  }
  for (const char* line :
       {"load_all(1);", "  return load_all(x) {", "const load_all = require('x');",
        "import { load_all } from 'x';", "  const load_all = 1;", "load_all('a', () => {",
        "// def load_all():", "  type load_all,"}) {
    CAPTURE(line);
    CHECK(!defines(definitions_of(line), "load_all"));
  }
}

TEST_CASE("whatever the text, a defined name is a part of it", "[stale]") {
  constexpr std::array pieces = {"func", "def", "pub", "(crate)", " ", " ", "(", ")",    "{",
                                 "=",    "*",   "\n",  "self.",   "a", "é", ":", "const"};
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string code;
    for (size_t count = random() % 12; count > 0; --count) {
      code += pieces.at(random() % pieces.size());
    }
    for (const Definition& each : definitions_of(code)) {
      REQUIRE(code.find(each.name) != std::string::npos);
    }
  }
}
