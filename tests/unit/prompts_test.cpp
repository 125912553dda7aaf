#include "formats/edit_marks.hpp"
#include "modules/session/handoff/prompts.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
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
      {"Use port 6543", Intent::follow_up},
      {"Python 3 only", Intent::follow_up},
      {"不要用锁", Intent::follow_up},
      {"Important: the ids are strings", Intent::follow_up},
      {"Unrelated: remind me of the flag for tags", Intent::question},
      {"by the way, what is a monad", Intent::question},
      {"oui, continue", Intent::assent},
      {"Да, продолжай", Intent::assent},
      {"好的，继续。", Intent::assent},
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

TEST_CASE("the gist of a long prompt keeps what must hold, and a firm wish first", "[handoff]") {
  std::string prompt = "The import is slow.";
  for (int count = 0; count < 20; ++count) {
    prompt += " It reads one more row.";
  }
  prompt += " The API must stay as it is.\n- Use Node 18\n";
  CHECK_THAT(handoff::gist_of(prompt), contains("API must stay") && contains("Use Node 18"));
  for (int count = 0; count < 20; ++count) {
    prompt += "It should be a little faster. ";
  }
  CHECK_THAT(handoff::gist_of(prompt + "Never drop a row."), contains("Never drop a row."));
}

TEST_CASE("a prompt that opens with a title is the user's own, unlike a pasted page", "[handoff]") {
  const std::string page =
      "# Task\n\nExport the invoices as CSV, so that the people in finance can "
      "open them in a spreadsheet at the end of each month.\n\n## Limits\n\n"
      "- The columns stay in the order of the old export.\n"
      "- Never touch the legacy folder.\n- Dates are in ISO 8601\n";
  CHECK_THAT(handoff::gist_of(page),
             contains("Export the invoices") && contains("Never touch") && contains("ISO 8601"));
  CHECK_THAT(handoff::gist_of("# Task\nExport the invoices" + test::repeated(" and more", 50) +
                              ". Never round."),
             contains("Export the invoices") && contains("Never round."));
  CHECK_THAT(handoff::gist_of("Sum this up.\n" + page), !contains("Never touch"));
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
