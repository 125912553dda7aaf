#include "formats/buglog.hpp"
#include "formats/cerebrum.hpp"
#include "formats/citation.hpp"
#include "support/catch.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <random>

using namespace wolf;
using namespace wolf::knowledge;
using Strings = std::vector<std::string>;

namespace {

Strings rules_in(const std::string& markdown) {
  Strings rules;
  for (const Entry& entry : read_cerebrum(markdown).entries) {
    if (entry.section == Section::do_not_repeat) {
      rules.push_back(entry.date + "|" + entry.text);
    }
  }
  return rules;
}

std::vector<Check> checks_in(const std::string& rule) {
  return read_cerebrum("## Do-Not-Repeat\n" + rule).entries.at(0).checks;
}

std::string random_text(std::mt19937& random, const Strings& pieces, size_t most) {
  std::string text;
  for (size_t count = 1 + random() % most; count > 0; --count) {
    text += pieces[random() % pieces.size()];
  }
  return text;
}

std::string unfiltered(std::string_view text) { return std::string(text); }

} // namespace

TEST_CASE("citation ids are those that older tools give", "[knowledge]") {
  CHECK(citation_id(Origin::cerebrum, "- Ports start at 8080.") == "c-3edc10");
  CHECK(citation_id(Origin::cerebrum, "- Retry the Über queue\n  twice before failing.") ==
        "c-f25d37");
  CHECK(citation_id(Origin::memory, "| 09:15 | Edited a.ts | retry added | ~12 |") == "m-a158ac");
  const auto bugs = read_buglog(R"([{"id": "bug-001", "error_message": "Queue stalls",
      "root_cause": "No retry", "fix": "Add retry", "tags": ["queue", "retry"]}])",
                                unfiltered);
  CHECK(bugs.at(0).citation == "b-89c0b2");
  CHECK(folded("\u3000ΟΔΟΣ\u00A0 İ\n") == "οδος i\u0307");
  CHECK(folded("ªΣ ΑΣʰ 中Σ Ⅷ ǅ ẞ 𐐀") == "ªς ασʰ 中σ ⅷ ǆ ß 𐐨");
  CHECK(cites("[C-3EDC10]", "c-3edc10"));
  CHECK(cites("3edc10", "c-3edc10"));
  CHECK_FALSE(cites("m-3edc10", "c-3edc10"));
}

TEST_CASE("blocks start at markers in column 0 and after blank lines", "[knowledge]") {
  Strings found;
  for (const Block& block : blocks_of("# A\ntext\n- b\n  - c\n1. d\n|e|\n\nf\n-g\n")) {
    found.emplace_back(block.text);
  }
  CHECK(found == Strings{"# A\ntext", "- b\n  - c", "1. d", "|e|", "f\n-g"});
}

TEST_CASE("every spelling of a rule is read in every encoding", "[knowledge][fault6]") {
  const std::string markdown = "---\ndescription: x\n---\n# Cerebrum\n> Last updated: —\n"
                               "## Key Learnings\n```\n## Do-Not-Repeat\n- fenced\n```\n"
                               "## DO NOT REPEAT (newest last)\n<!-- a\n- comment -->\n"
                               "- [2026-01-01] plain\n  wrapped\n  - nested\n"
                               "- **[2026-01-02] Title.** bold\n"
                               "[2026-01-03] no bullet\n"
                               "- 2026-01-04: lite\n"
                               "* late (2026-01-05)\n"
                               "### Group (2026-01-06)\n- undated\n\n---\n"
                               "## Decision Log - 2026-04-25\n- other";
  const Strings expected = {"2026-01-01|plain wrapped - nested",
                            "2026-01-02|**Title.** bold",
                            "2026-01-03|no bullet",
                            "2026-01-04|lite",
                            "2026-01-05|late (2026-01-05)",
                            "2026-01-06|undated"};
  CHECK(rules_in(markdown) == expected);
  CHECK(rules_in("##\u00A0Do-Not-Repeat\n- a\n-\u00A0b") == Strings{"|a", "|b"});
  CHECK(rules_in(std::string(text::bom) + text::replace_all(markdown, "\n", "\r\n")) == expected);
}

TEST_CASE("checks are read as people type them", "[knowledge]") {
  const std::vector<Check> expected = {{CheckKind::literal, "var"}, {CheckKind::glob, "src/"}};
  CHECK(checks_in("- No var.\n  forbid: `var`\n  in: `src/`") == expected);
  CHECK(checks_in("- No var. FORBID: `var`, In: `src/`") == expected);
  CHECK(checks_in("- No var.\n  - **Forbid:** `var`\n  - in: src/") == expected);
  CHECK(checks_in("- No var.\n\tforbid: \"var\"\n\tin:`src/`") == expected);
  CHECK(checks_in("- The fault was in: `a.js`").empty());
  CHECK(checks_in("- Write ``forbid: `x` `` <!-- forbid: `y` -->").empty());
  CHECK(rules_in("## Do-Not-Repeat\n- No var. forbid: `var`") == Strings{"|No var."});
}

TEST_CASE("any pattern survives being written and no prose becomes a check", "[knowledge]") {
  const Strings pieces = {
      "`", "``", " ", "a", "forbid:", "In: ", "<!--", "-->", "\\", "*", ",", "é"};
  std::mt19937 random(7);
  for (int round = 0; round < 3000; ++round) {
    const Check check{CheckKind::literal, random_text(random, pieces, 8)};
    const std::string rule = "- [2026-01-01] " + escaped_prose(random_text(random, pieces, 10)) +
                             "\n  " + written(check);
    INFO(rule);
    REQUIRE(checks_in(rule) == std::vector{check});
  }
}

TEST_CASE("entries of any text are ordered and lie inside it", "[knowledge]") {
  const Strings pieces = {
      "\n",           "\n", "\r\n", "- ",  "## Do-Not-Repeat", "# ", "```", "<!--", "-->", "  ",
      "[2026-01-01]", "**", "|",    "---", "forbid:",          "`",  "x",   "\xFF"};
  std::mt19937 random(11);
  for (int round = 0; round < 1000; ++round) {
    const std::string markdown = "## Key Learnings\n" + random_text(random, pieces, 60);
    size_t end = 0;
    for (const Entry& entry : read_cerebrum(markdown).entries) {
      REQUIRE((end <= entry.line && entry.line < entry.end));
      end = entry.end;
    }
    REQUIRE(end <= text::lines(markdown).size());
  }
}

TEST_CASE("a bug log is read in its older shapes and never mistaken for empty",
          "[knowledge][fault2]") {
  const auto bugs = read_buglog("\xEF\xBB\xBF"
                                R"({"bugs": [7, {"date": "2026-01-01",
      "files": ["a.js", "b.js"], "tags": "auto-detected"}]})",
                                unfiltered);
  REQUIRE(bugs.size() == 1);
  CHECK(bugs[0].time == "2026-01-01");
  CHECK(bugs[0].files == Strings{"a.js", "b.js"});
  CHECK(bugs[0].guessed);
  for (const char* damaged : {"", "{\"bugs\": [", "{}", "{\"bugs\": []} {}"}) {
    CHECK_THROWS_WITH(read_buglog(damaged, unfiltered), test::contains("buglog.json"));
  }
}
