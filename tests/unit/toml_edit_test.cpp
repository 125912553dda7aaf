#include "engine/config/toml_edit.hpp"
#include "support/catch.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <random>

using namespace wolf;

namespace {

std::string set(const std::string& source, const Json& value = 2) {
  return with_toml_value(source, "t", "k", value);
}

std::string unset(const std::string& source) { return without_toml_value(source, "t", "k"); }

} // namespace

TEST_CASE("a TOML value is replaced however its key is spelled", "[toml]") {
  for (const char* shape :
       {"[t]\nk = @ # why\n", "t.k=@", "[ \"t\" ]\n  'k'  = @\n", "[T]\nK = @\n",
        "t = { a = '}', k = @ }\n", "\xEF\xBB\xBF[t]\r\nk = @\r\n",
        "s = '''\n[t]\nk = 1'''''\n[[u]]\nk = 1\n[t]\n\"\\u006b\" = @"}) {
    for (const char* old : {"1", "\"a # \\\" b\"", "\"\"\"\nx\"\"\"", "[\n'a',\n[1, {b = 2}],\n]",
                            "1979-05-27 07:32:00"}) {
      CHECK(set(text::replace_all(shape, "@", old)) == text::replace_all(shape, "@", "2"));
    }
  }
}

TEST_CASE("TOML values are written in TOML's own syntax", "[toml]") {
  CHECK(set("t.k = 1", Json::array({"a\"\n", "é"})) == R"(t.k = ["a\"\n", "é"])");
  CHECK(set("t.k = 1", 0.5) == "t.k = 0.5");
  CHECK(set("t.k = 1", false) == "t.k = false");
}

TEST_CASE("a new TOML key goes where a reader would look for it", "[toml]") {
  CHECK(set("") == "[t]\nk = 2\n");
  CHECK(set("a = 1") == "a = 1\n\n[t]\nk = 2\n");
  CHECK(set("[t]\r\n# k = 1\r\n# kk = 1\r\na = 1\r\n") ==
        "[t]\r\n# k = 1\r\nk = 2\r\n# kk = 1\r\na = 1\r\n");
  CHECK(set("[t]\na = [\n# k = 1\n]\n\n[u]\n# k = 1\n") ==
        "[t]\na = [\n# k = 1\n]\nk = 2\n\n[u]\n# k = 1\n");
  CHECK(set("t.a = 1\nb = 1\n") == "t.a = 1\nt.k = 2\nb = 1\n");
  CHECK(set("t = { a = 1 }") == "t = { a = 1, k = 2 }");
  CHECK(set("t = {}") == "t = { k = 2 }");
  CHECK(with_toml_value("# k = 1\n[t]\n", "", "k", 2) == "# k = 1\nk = 2\n[t]\n");
  CHECK(with_toml_value("\xEF\xBB\xBF# [t]\n# k = 1\n", "", "k", 2) ==
        "\xEF\xBB\xBFk = 2\n# [t]\n# k = 1\n");
}

TEST_CASE("a TOML key that would clash is refused", "[toml]") {
  for (const char* source : {"t = 1", "[t.k]", "[[t]]", "t.k.a = 1"}) {
    CHECK_THROWS_WITH(set(source), test::contains("line 1: this conflicts with the setting t.k"));
  }
}

TEST_CASE("removing or replacing a TOML value keeps its comments", "[toml]") {
  CHECK(unset("[t]\n# k = 1\nk = 2 # why\na = 1") == "[t]\n# k = 1\n# why\na = 1");
  CHECK(set("[t]\nk = [\n 'a', # why\n]\n") == "[t]\n# why\nk = 2\n");
  CHECK(unset("t = { k = 1, a = 2, K = 3 }") == "t = { a = 2 }");
  CHECK(unset("t = { k = 1 }") == "t = {}");
  CHECK(unset("[u]\nk = 1\n") == "[u]\nk = 1\n");
}

TEST_CASE("setting and unsetting a key leaves any TOML table as it was", "[toml][property]") {
  std::vector<std::string> lines = {
      "a = 'k = 1'\n", "# k = 1\n",     "\n",           "b.k = [\n1,\n]\n",
      "# [t]\n",       "c = {k = 1}\n", "[u]\nk = 1\n", "d = \"\"\"\n[t]\"\"\"\n"};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::ranges::shuffle(lines, random);
    const std::string source =
        text::replace_all("[t]\n" + text::join(lines, ""), "\n", round % 2 == 0 ? "\n" : "\r\n");
    REQUIRE(set(source).find("k = 2") < set(source).find("[u]"));
    REQUIRE(set(set(source, 1)) == set(source));
    REQUIRE(unset(set(source)) == source);
  }
}

TEST_CASE("a TOML edit finds its place after wide characters and quoted marks", "[toml]") {
  CHECK(set("t = { 'é#' = '日本\u2028😀', k = 1 } # ü") ==
        "t = { 'é#' = '日本\u2028😀', k = 2 } # ü");
  CHECK(unset("t = { 'é#'.a = 1, 'é#'.b = [{c = '#'}], k = 1 }") ==
        "t = { 'é#'.a = 1, 'é#'.b = [{c = '#'}] }");
  CHECK(unset("t.a = 1\n  t.k = [\n'#', # a\n# f\xFCr\n{ '#'.a = 1, '#'.b = 2 }]\n") ==
        "t.a = 1\n# a\n# f\xFCr\n");
  CHECK(set("[t.a.b]\n[u]\n[t] # why\r\n[[v]]\n[v.w]\n") ==
        "[t.a.b]\n[u]\n[t] # why\r\nk = 2\n[[v]]\n[v.w]\n");
}
