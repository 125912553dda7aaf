#include "modules/bugs/signature.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/json/splice.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;

namespace {

bool recognises(std::string_view message, std::string_view output) {
  return std::ranges::any_of(bugs::signatures_of(message), [&](const std::string& signature) {
    return text::contains(bugs::gist_of(output), signature);
  });
}

Json random_value(std::mt19937& random, int depth) {
  const auto word = [&] { return test::mixture(random, {"\"", "\\", "]", "}", ",", ":", "é"}, 4); };
  Json value = random() % 2 == 0 ? Json::array() : Json::object();
  for (size_t count = random() % 4; count > 0; --count) {
    const Json item = depth > 0 && random() % 2 == 0 ? random_value(random, depth - 1) : word();
    value.is_array() ? value.push(item) : value.set(word(), item);
  }
  return value;
}

} // namespace

TEST_CASE("an error is recognised across runs", "[bugs]") {
  CHECK(recognises("listen EADDRINUSE: address already in use :::3000",
                   "Error: listen \x1b[31mEADDRINUSE\x1b[0m: address already in use :::4100"));
  CHECK(recognises("/home/a/src/db.py:12: KeyError: 'port'", "/srv/db.py:98: KeyError: 'port'"));
  CHECK(recognises("error: 'size_t' was not declared", "error: ‘size_t’ was not declared in"));
  CHECK(recognises("Deploy dies with `relation users does not exist`",
                   "ERROR: relation \"users\" does not exist"));
  CHECK(recognises("TypeError: Cannot read properties of undefined (reading 'map') in UserList",
                   "TypeError: Cannot read properties of undefined (reading 'map')\n at List"));
  CHECK(recognises("连接池超时导致失败", "错误: 连接池超时导致失败\n"));
}

TEST_CASE("a stock phrase or a lone name is no match", "[bugs][fault23]") {
  CHECK(!recognises("Build failed", "Build failed with 2 errors"));
  CHECK(!recognises("No such file or directory", "cat: x: No such file or directory"));
  CHECK(!recognises("TypeError: Cannot read properties of undefined (reading 'map')",
                    "TypeError: Cannot read properties of undefined (reading 'id')"));
  CHECK(!recognises("`renderUserProfileCard` flickers", "  at renderUserProfileCard (a.js:1)"));
  CHECK(!recognises("error TS2345: wrong argument", "error TS2322: wrong argument"));
}

TEST_CASE("an edit of JSON text means the same as that edit of its value", "[bugs][property]") {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    Json value = random_value(random, 3);
    const Json added = random_value(random, 1);
    const std::string before(text::trim(round % 2 == 0 ? value.pretty() : value.dump()));
    CAPTURE(before);
    REQUIRE(jsonc::items_of(before).size() == value.size());
    const std::string after = value.is_array() ? jsonc::with_item(before, added, "\n")
                                               : jsonc::with_member(before, "é", added, "\n");
    REQUIRE(Json::parse(after) == (value.is_array() ? value.push(added) : value.set("é", added)));
  }
}
