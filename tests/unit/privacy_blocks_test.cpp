#include "modules/privacy/note_access.hpp"
#include "modules/privacy/redact.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

using namespace wolf;
using privacy::redact;

TEST_CASE("a private block is erased and its line breaks stay", "[privacy][fault31]") {
  CHECK(redact("a <private>x</private> b") == "a  b");
  CHECK(redact("a<PRIVATE>x\r\ny\nz\r</Private >b") == "a\r\n\n\rb");
  CHECK(redact("a<private>x<private>y</private>z</private>b") == "ab");
  CHECK(redact("a <private>x\ny") == "a \n");
  CHECK(redact("a<private why=\"hr\">x</private>b") == "ab");
  CHECK(redact(R"("a\u003cprivate\u003ex<\/private>b")") == "\"ab\"");
  CHECK(redact("a <pri<private></private>vate>x") == "a ");
}

TEST_CASE("a tag in code that does not close it is a mention", "[privacy][fault31]") {
  for (const char* text :
       {"Use `<private>` to hide text.\nShown.", "`<private>` opens and `</private>` closes",
        "``a ` <private>`` b", "```\n<private>\n```\nShown.",
        "~~~xml\r\n<private>\r\n~~~\r\nShown.", "ssh -i <private key> host", "a </private> b",
        "<private/> <privateer>"}) {
    CHECK(redact(text) == text);
  }
}

TEST_CASE("an unclosed tag that follows an identifier is code", "[privacy]") {
  for (const char* text : {"The signer holds a PKey<Private>\nShown.", "parse::<Private>() b",
                           "unique_ptr<private> a, Rsa<Private> b", "PKey<Private> `</private>`"}) {
    CHECK(redact(text) == text);
  }
  CHECK(redact("PKey<Private> a <private>x</private> b") == "PKey<Private> a  b");
  CHECK(redact("PKey<Private> a<private>x</private> b") == "PKey<Private> a b");
  CHECK(redact("a <private>PKey<Private> x</private> b") == "a  b");
  CHECK(redact("a <private>`PKey<Private>` x</private> b") == "a  b");
  CHECK(redact("a<private>x PKey<Private> y</private> b") == "a b");
  CHECK(redact("`a<private>x PKey<Private> y</private>` b") == "`a` b");
  CHECK(redact("a<Private>x</private> b") == "a b");
  CHECK(redact(R"("a\n<private>x")") == R"("a\n)");
  CHECK(redact("costs 100<private>x") == "costs 100");
}

TEST_CASE("in doubt a tag hides", "[privacy][fault31]") {
  CHECK(redact("`<private>x</private>` b") == "`` b");
  CHECK(redact("```\n<private>\nx\n</private>\n```\nb") == "```\n\n\n\n```\nb");
  CHECK(redact("```\n<private>x") == "```\n");
  CHECK(redact("a ` <private>x\ny `") == "a ` \n");
  CHECK(redact("a ` <private>x ` y</private> b") == "a `  b");
  CHECK(redact("<private>x `</private>` y</private>b") == "b");
  CHECK(redact("`<private>` a <private>x</private> b") == "`<private>` a  b");
}

TEST_CASE("no text between tags survives whatever backticks come before the close",
          "[privacy][fault31][property]") {
  const std::vector<std::string> pieces = {"`", "``", "\n", "\n```\n",    " a ",
                                           "<", "\"", "\\", "K<Private>", "k"};
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    const auto noise = [&] { return test::mixture(random, pieces, 4); };
    const std::string text = noise() + "<private> " + noise() + "HIDDEN" + noise() + " </private>";
    CAPTURE(text);
    REQUIRE_THAT(redact(text), !test::contains("HIDDEN"));
  }
}

TEST_CASE("a range of a note is filtered as part of the whole", "[privacy][fault31]") {
  const std::string note = "one\n<private>\nthree\n</private>\nfive";
  CHECK(privacy::filtered_lines(note, 0, 0) == "one\n\n\n\nfive");
  CHECK(privacy::filtered_lines(note, 3, 3) == "\n");
  CHECK(privacy::filtered_lines(note, 4, 99) == "\nfive");
  CHECK_FALSE(privacy::filtered_lines(note, 1, 1));
  CHECK_FALSE(privacy::filtered_lines(note, 99, 0));
}

TEST_CASE("a rewrite must keep every private block", "[privacy]") {
  const std::string note = "a <private>x\r\ny</private> <private>z</private>";
  CHECK_FALSE(privacy::drops_private_block(note, "<private>z</private><private>x\ny</private>"));
  CHECK(privacy::drops_private_block(note, "<private>z</private>"));
  CHECK_FALSE(privacy::drops_private_block("`<private>` is a tag", ""));
}
