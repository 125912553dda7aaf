#include "formats/cerebrum.hpp"
#include "modules/privacy/redact.hpp"
#include "modules/rules/lint/distill.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;

namespace {

std::string distill(std::string_view bytes) {
  return lint::distilled(bytes, privacy::redact).bytes;
}

std::vector<std::string> content_lines(const std::string& markdown) {
  std::vector<std::string> lines;
  for (const std::string_view line : text::lines(markdown)) {
    if (!line.empty() && !line.starts_with('#')) {
      lines.emplace_back(line);
    }
  }
  std::ranges::sort(lines);
  return lines;
}

} // namespace

TEST_CASE("distill files each part under its section", "[distill]") {
  const std::string drifted = "# Cerebrum\n> Intro\n"
                              "## Do-Not-Repeat\n- one\n### Shell\n- two\n"
                              "## Deploys\n- three\n### Staging\n- four\n"
                              "## Decision Log - 2026-04-25\n- five\n"
                              "## do not repeat\n- six\n```\n## Key Learnings\n```";
  const std::string sorted = "# Cerebrum\n> Intro\n\n## User Preferences\n\n"
                             "## Key Learnings\n\n### Deploys\n- three\n\n### Staging\n- four\n\n"
                             "## Do-Not-Repeat\n\n- one\n\n- six\n```\n## Key Learnings\n```\n\n"
                             "### Shell\n- two\n\n"
                             "## Decision Log\n\n### Decision Log - 2026-04-25\n- five\n";
  const auto windows = [](const std::string& plain) {
    return std::string(text::bom) + text::replace_all(plain, "\n", "\r\n");
  };

  CHECK(distill(drifted) == sorted);
  CHECK(distill(windows(drifted)) == windows(sorted));
}

TEST_CASE("distill refuses what it cannot move safely", "[distill][fault31]") {
  for (const char* file : {"## Decision Log\n- a\n## User Preferences\n<private>never closed\n",
                           "## Decision Log\n```\nopen\n",
                           "## Key Learnings\n<<<<<<< ours\n- a\n=======\n- b\n>>>>>>> theirs\n"}) {
    CHECK_THROWS_WITH(distill(file), test::contains("left as it is"));
  }
}

TEST_CASE("distill keeps every line and then has nothing more to do", "[distill][property]") {
  std::mt19937 random(6);
  int sorted_files = 0;
  for (int round = 0; round < 600; ++round) {
    std::string file;
    for (size_t count = random() % 14; count > 0; --count) {
      file += text::replace_all(
          test::mixture(random,
                        {"## Key Learnings\n", "## 🚫 Do-Not-Repeat\n", "## decision log (old)\n",
                         "## Notes N\n", "### Group N\n", "### User Preferences\n", "#### Deep N\n",
                         "- rule N\n", "- rule N\n  forbid: `xN`\n", "prose N\n", "\n",
                         "```\n## in code N\n```\n",
                         "<private>\n## hidden\nsecret N\n</private>\n"},
                        2),
          "N\n", text::format("{}\n", count));
    }
    CAPTURE(file);
    std::string sorted;
    try {
      sorted = distill(file);
    } catch (const Error&) {
      continue;
    }
    ++sorted_files;
    CAPTURE(sorted);
    REQUIRE(content_lines(sorted) == content_lines(file));
    REQUIRE(!text::contains(privacy::redact(sorted), "secret"));
    REQUIRE(knowledge::read_cerebrum(privacy::redact(sorted)).sections.size() >= 4);
    REQUIRE(distill(sorted) == sorted);
  }
  CHECK(sorted_files > 500);
}
