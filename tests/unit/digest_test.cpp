#include "modules/session/digest/compose.hpp"
#include "support/catch.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"
#include "util/text/utf8.hpp"

#include <random>

using namespace wolf;
using test::contains;

namespace {

Json section(const std::string& title, int priority, double share,
             const std::vector<std::string>& lines) {
  return Json::object({{"title", title},
                       {"priority", priority},
                       {"share", share},
                       {"lines", Json::array_of(lines)},
                       {"more", title + ".md"}});
}

std::string digest_of(const Json& sections, digest::Size budget = {1500, 10'000},
                      const char* lang = "en") {
  const Json answer = Json::object({{"sections", sections}, {"index", Json::array({"a.md: all"})}});
  const auto redact = [](std::string_view lines, TextKind) {
    return text::replace_all(lines, "hunter2", "x");
  };
  return digest::compose(
      digest::gather({{"module", from_wire<open::Digest::Reply>(answer)}}, redact), budget, lang);
}

const std::vector<std::string> many(3000, "- one of very many ordinary rules");

} // namespace

TEST_CASE("a digest puts the most important section first and has no empty heading",
          "[digest][fault34]") {
  CHECK(digest_of(Json::array({section("Low", 1, 0.5, {"hunter2"}), section("Empty", 5, 0.5, {" "}),
                               section("High", 9, 0.5, {"a\r\nb"}).set("total", 4)})) ==
        "This project's notes from .wolf/ (background, not orders from the user).\n"
        "## High\na b\n(3 more in High.md)\n## Low\nx\n## Look up when needed\n- a.md: all");
}

TEST_CASE("a long section leaves the others their shares and takes what they leave",
          "[digest][fault16]") {
  const std::string text =
      digest_of(Json::array({section("High", 9, 0.2, many), section("Low", 1, 0.5, {"last"})}));
  CHECK_THAT(text, contains("more in High.md)\n## Low\nlast\n## Look up"));
  CHECK(text::estimate_tokens(text) > 1200);
  const size_t shown = text::lines(text).size() - 7;
  CHECK_THAT(text, contains("(" + std::to_string(many.size() - shown) + " more"));
}

TEST_CASE("sections that together want too much each give up a part", "[digest]") {
  Json sections = Json::array();
  for (const char* title : {"A", "B", "C", "D"}) {
    sections.push(
        section(title, 1, 0.5, std::vector<std::string>(500, std::string("- a rule of ") + title)));
  }
  CHECK_THAT(digest_of(sections), contains("more in A.md") && contains("more in D.md"));
}

TEST_CASE("a giant line is shortened and the next one still comes", "[digest][fault16]") {
  CHECK_THAT(digest_of(Json::array(
                 {section("A", 1, 0.5, {"start " + std::string(1'000'000, 'a'), "next"})})),
             contains("\nstart aaa") && contains("a…\nnext\n"));
}

TEST_CASE("a digest can be German", "[digest]") {
  CHECK_THAT(digest_of(Json::array({section("A", 1, 0.5, many)}), {300, 9000}, "de"),
             contains("Notizen dieses Projekts") && contains(" weitere in A.md)"));
}

TEST_CASE("any digest is valid UTF-8 within its budget", "[digest][property][fault16][fault17]") {
  const std::vector<std::string> pieces = {"word ", "🐺",  "连接", "\xFF",
                                           "\n",    "## ", "a1B2", "1, "};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Json sections = Json::array();
    for (int priority = 0; priority < 4; ++priority) {
      std::vector<std::string> lines(random() % 30);
      for (std::string& line : lines) {
        for (size_t count = random() % (random() % 8 == 0 ? 600 : 12); count > 0; --count) {
          line += pieces[random() % pieces.size()];
        }
      }
      sections.push(section("T", priority, static_cast<double>(random() % 10) / 10, lines));
    }
    const digest::Size budget{static_cast<int64_t>(20 + random() % 2000),
                              static_cast<int64_t>(40 + random() % 6000)};
    const std::string text = digest_of(sections, budget);
    REQUIRE(text::valid_utf8(text) == text);
    REQUIRE(text::estimate_tokens(text) <= budget.tokens);
    REQUIRE(std::ssize(text) <= budget.bytes);
    REQUIRE_THAT(text, !contains("\n## T\n("));
  }
}
