#include "support/catch.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/percent.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"
#include "util/text/word_list.hpp"

#include <random>

using namespace wolf;

TEST_CASE("a cut never splits a character", "[text][fault17]") {
  CHECK(text::prefix_within("ab😀", 5) == "ab");
  CHECK(text::prefix_within("ab😀", 6) == "ab😀");
  CHECK(text::shortened("日本語の文", 3) == "日本…");
  CHECK(text::shortened("日本語", 3) == "日本語");
}

TEST_CASE("any bytes survive a round trip through JSON as valid UTF-8", "[text][fault17]") {
  CHECK(text::valid_utf8("a\xFF\xED\xA0\x80é") == "a����é");
  std::mt19937 random(17);
  for (int round = 0; round < 500; ++round) {
    std::string bytes(random() % 24, '\0');
    for (char& byte : bytes) {
      byte = static_cast<char>(random());
    }
    const std::string valid = text::valid_utf8(bytes);
    CHECK(text::valid_utf8(valid) == valid);
    CHECK(Json::parse(Json(bytes).dump()).string() == valid);
  }
}

TEST_CASE("JSON with half a surrogate pair or a BOM is read", "[json]") {
  CHECK(Json::parse(R"("a\ud83d \ud83d\ude00 \\ud83d")").string() == "a� 😀 \\ud83d");
  CHECK(Json::parse("\xEF\xBB\xBF[1.5]").dump() == "[1.5]");
  CHECK_THROWS_WITH(Json::parse("{\n\"a\": 1,\n}"), test::contains("line 3"));
}

TEST_CASE("copies of a JSON value are separate values", "[json]") {
  const Json original = Json::object({{"inner", Json::object({{"a", 1}})}});
  Json inner = original["inner"];
  inner.set("a", 2).set("self", inner);
  CHECK(original.dump() == R"({"inner":{"a":1}})");
  CHECK(inner.dump() == R"({"a":2,"self":{"a":2}})");
  CHECK(original["missing"]["deeper"].is_null());
}

TEST_CASE("line ends and a BOM read like the plain form", "[text][fault6]") {
  CHECK(text::normalised("\xEF\xBB\xBFone\r\ntwo") == "one\ntwo");
  CHECK(text::lines("one\r\ntwo") == text::lines("one\ntwo\n"));
}

TEST_CASE("a folder holds only the paths below it", "[paths][fault26]") {
  CHECK(platform::relative_to("/w/app", "/w/app/src/a.js") == "src/a.js");
  CHECK_FALSE(platform::relative_to("/w/app", "/w/app-private/a.js"));
  CHECK(platform::normal_path("/ws//app/./src/../../../../x/") == "/x");
}

TEST_CASE("token estimates follow words, not characters", "[text]") {
  CHECK(text::estimate_tokens("") == 0);
  CHECK(text::estimate_tokens("The quick brown fox jumps over the lazy dog.") == 10);
  CHECK(text::estimate_tokens(std::string(400, ' ')) == 1);
  CHECK(text::grouped(-1234567) == "-1,234,567");
}

TEST_CASE("only a whole word is listed", "[text]") {
  for (const char* word : {"aa", "a", "end"}) {
    CHECK(text::is_listed(word, "aaa aa a end"));
  }
  for (const char* word : {"", "aaaa", "aa a", "en", "nd"}) {
    CHECK(!text::is_listed(word, " aaa aa a  end "));
  }
}

TEST_CASE("percent decoding leaves a plus and a cut escape alone", "[text]") {
  CHECK(text::percent_decoded("a%20b+%c3%A9%2") == "a b+é%2");
}
