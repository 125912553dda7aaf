#include "formats/edit_marks.hpp"
#include "modules/session/handoff/prompts.hpp"
#include "support/catch.hpp"
#include "util/text/utf8.hpp"

#include <random>

using namespace wolf;
using handoff::Intent;
using test::contains;

TEST_CASE("a prompt's wording tells work from what only accompanies it", "[handoff]") {
  const auto [prompt, intent] = GENERATE(table<const char*, Intent>({
      {"Yes, go on.", Intent::assent},
      {"/model the-other", Intent::assent},
      {"ok, commit and push", Intent::chore},
      {"let's do 2", Intent::chore},
      {"so what does this flag do", Intent::question},
      {"The cache is shared, right?", Intent::question},
      {"I don’t think this is ideal", Intent::follow_up},
      {"Also rename the table", Intent::follow_up},
      {"Can you add retries to the upload?", Intent::work},
      {"I want a dark theme", Intent::work},
      {"修复日期解析器的时区问题", Intent::work},
  }));
  CAPTURE(prompt);
  CHECK(handoff::intent_of(prompt) == intent);
}

TEST_CASE("a soft correction outweighs a task, and a task a plain question", "[handoff]") {
  const int task = handoff::weight_of("Add a page for refunds");
  CHECK(handoff::weight_of("why would you mock the database here?") > task);
  CHECK(handoff::weight_of("I think it's better to store cents") > task);
  CHECK(handoff::weight_of("where is the refund page?") < 0);
}

TEST_CASE("the gist of a long prompt keeps an instruction at its end", "[handoff]") {
  std::string prompt = "The import is slow.";
  for (int count = 0; count < 40; ++count) {
    prompt += " It reads one more row.\n[12:00:01] warn: do not block the loop\n";
  }
  CHECK_THAT(handoff::gist_of(prompt + "Don't change the schema."),
             Catch::StartsWith("The import is slow.") && contains("Don't change the schema.") &&
                 !contains("block"));
}

TEST_CASE("any prompt has a gist of one short line, and any edit its marks",
          "[handoff][property]") {
  const std::vector<std::string> pieces = {"never ", "word", ". ", "\n", "```",  "# ",
                                           "🐺",     " ",    "- ", "?",  "\r\n", "/"};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string prompt;
    for (size_t count = random() % (round % 3 == 0 ? 600 : 8); count > 0; --count) {
      prompt += pieces[random() % pieces.size()];
    }
    const std::string gist = handoff::gist_of(prompt);
    REQUIRE(text::shortened(text::valid_utf8(gist), 400) == gist);
    REQUIRE_THAT(gist, !contains("\n"));
    REQUIRE(handoff::weight_of(gist) <= 7);
    REQUIRE(knowledge::marks_of_edit(prompt, gist).size() <= 3);
  }
}
