#include "modules/recall/recall/english.hpp"
#include "modules/recall/recall/note_entries.hpp"
#include "modules/recall/recall/words.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using namespace wolf::recall;

namespace {

std::string spelled(std::string_view text) {
  std::vector<std::string> words;
  for (const Word& word : words_of(text)) {
    words.push_back(word.text);
  }
  return text::join(words, " ");
}

} // namespace

TEST_CASE("a name gives itself and its parts", "[recall]") {
  CHECK(spelled("parseHTTPHeader()") == "parsehttpheader parse http header");
  CHECK(spelled("__MAX_SIZE, URLs, utf8") == "maxsize max size urls utf8");
  CHECK(spelled("C++ and C#, not C") == "cpp and csharp not c");
  CHECK(spelled("用Redis连接池。") == "用 redis 连接 接池 池");
}

TEST_CASE("a label is a few words before a colon", "[recall]") {
  CHECK(label_of("- **Ports:** they start at 8080") == "- **Ports");
  CHECK(label_of("See https://example.com").empty());
  CHECK(label_of("It is as we had all feared: no").empty());
}

TEST_CASE("common words are known in their other forms", "[recall]") {
  CHECK(is_everyday_word("removing"));
  CHECK(is_everyday_word("wrote"));
  CHECK(is_programming_word("queries"));
  CHECK(is_everyday_pair("して"));
  CHECK_FALSE(is_everyday_pair("网关"));
  CHECK_FALSE(is_everyday_word("walrus"));
  CHECK_FALSE(is_programming_word("s"));
}

TEST_CASE("a row of memory is routine only if a hook wrote it", "[recall]") {
  const auto kind_of_row = [](std::string_view row) {
    return entries_of_markdown(row, knowledge::Origin::memory).at(0).kind;
  };
  CHECK(kind_of_row("| 09:16 | Edited my app/a.ts | x | ~6 |") == Kind::routine);
  CHECK(kind_of_row("| 09:16 | Renamed a.ts → b.ts | | 1 write | ~6 |") == Kind::routine);
  CHECK(kind_of_row("| 2026-05-08T13:45:04Z | write | `a.md` | ~1 tok |") == Kind::routine);
  CHECK(kind_of_row("| 09:16 | Created a retry queue | a.ts | works | ~6 |") == Kind::note);
}

TEST_CASE("any text is cut into sentences and entries without loss", "[recall]") {
  const std::vector<std::string> pieces = {"\n",
                                           "\n\n",
                                           "- ",
                                           "## Key Learnings\n",
                                           "[2026-05-01] ",
                                           "```",
                                           "<!--",
                                           "-->",
                                           "|",
                                           "aB",
                                           "_",
                                           ". ",
                                           "?",
                                           "连接",
                                           "。",
                                           "\xE8",
                                           "é",
                                           "  ",
                                           "> ",
                                           "c++"};
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    const std::string text = test::mixture(random, pieces, 40);
    CAPTURE(text);
    REQUIRE(text::join(sentences_of(text), "") == text);
    REQUIRE(std::ranges::none_of(words_of(text), [](const Word& word) {
      return word.text.empty() || word.text.find_first_of(" \"\n?:") != std::string::npos;
    }));
    const std::vector<Entry> entries = entries_of_markdown(text, knowledge::Origin::cerebrum);
    for (const knowledge::Block& block : knowledge::blocks_of(text)) {
      const std::string id = knowledge::citation_id(knowledge::Origin::cerebrum, block.text);
      REQUIRE(std::ranges::find(entries, id, &Entry::id) != entries.end());
    }
  }
}
