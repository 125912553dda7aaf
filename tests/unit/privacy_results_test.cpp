#include "modules/privacy/redact.hpp"
#include "modules/privacy/results.hpp"
#include "support/catch.hpp"

#include "util/text/strings.hpp"

#include <random>

using namespace wolf;
using namespace wolf::privacy;

namespace {

const std::string note = "# Plan\n- Opens at nine <private>for Acme</private> sharp\n<private>\n"
                         "The client has not paid the invoice of March yet\n4711\n}\n</private>\n";

std::string filtered(const std::string& output, bool reaches_notes = true,
                     const std::string& known = note) {
  return without_hidden_text({output, "/nowhere", reaches_notes}, HiddenText({{"", known}}))
      .value_or(output);
}

std::string diff_of(const std::string& path, const std::string& hunk) {
  return "diff --git a/" + path + " b/" + path + "\n--- a/" + path + "\n+++ b/" + path + "\n" +
         hunk;
}

} // namespace

TEST_CASE("a hidden line is known however it is listed", "[privacy]") {
  const std::string label =
      GENERATE("", "5:", "     5\t", "plan.md:", ".wolf/plan.md-5-", "L5: ", "  Line 5: ", "+",
               "> ", "^1a2b (Ann 2026-01-01 10:00:00 +0000 5) ", "HEAD:.wolf/plan.md:5:");
  CHECK(filtered(label + "4711\r\n") == label + "\r\n");
  CHECK(filtered(label + "- Opens at nine <private>for Ac\n") == label + "- Opens at nine \n");
  CHECK(filtered(label + "The client has n\n") == label + "\n");
}

TEST_CASE("hidden text is known in colour and amid other text", "[privacy]") {
  CHECK(filtered("\x1b[32m5\x1b[m:47\x1b[1m11\x1b[m\n") == "5:\n");
  CHECK(filtered(R"({"text":"The client has not paid the invoice of March yet\n"})", false) ==
        R"({"text":"\n"})");
}

TEST_CASE("what only looks like hidden text stays", "[privacy]") {
  const std::string output = GENERATE("port: 4711\n}\nThe\n", "user <private> left\nnext\n",
                                      "let key: PKey<Private>;\nnext\n");
  CHECK(filtered(output) == output);
  CHECK(filtered("4711\n<private>a</private>\n", false) == "4711\n<private>a</private>\n");
  const std::string source = diff_of("a.js", "@@ -1 +1,2 @@ main\n+4711\n+<private>a</private>\n");
  CHECK(filtered(source) == source);
}

TEST_CASE("a diff shows no private text of either version", "[privacy]") {
  const auto hunk = [](const std::string& lines) {
    const std::string header = diff_of(".wolf/plan.md", "");
    return filtered(header + lines).substr(header.size());
  };
  CHECK(hunk("@@ -5,2 +5,2 @@ An old secret\n 4711\n-was here\n+is here\n") ==
        "@@ -5,2 +5,2 @@\n \n-\n+\n");
  CHECK(hunk("@@ -1 +1 @@\n-gone\n-</private>\n+public\n") == "@@ -1 +1 @@\n-\n-\n+public\n");
  CHECK(hunk("@@ -1 +1 @@\n-a <private>\n-gone\n+public\n") == "@@ -1 +1 @@\n-a \n-\n+public\n");
  CHECK(hunk("@@ -2 +2 @@\n-- Opens at nine for Acme sharp\n") ==
        "@@ -2 +2 @@\n-- Opens at nine  sharp\n");
}

TEST_CASE("any of a note's lines are printed without a hidden word", "[privacy]") {
  std::mt19937 random(15);
  for (int round = 0; round < 200; ++round) {
    std::string text;
    for (int word = 0, open = 0; word < 40; ++word) {
      if (random() % 5 == 0) {
        text += (open ^= 1) != 0 ? " <private>" : "</private>";
      }
      text += (open != 0 ? "hid" : "pub") + std::to_string(word) + (random() % 2 == 0 ? "\n" : " ");
    }
    const std::string shown = redact_as(text, TextKind::editable_note);
    std::string output;
    for (const std::string_view line : text::lines(text)) {
      output += random() % 2 == 0 ? "" : "7:" + std::string(line) + "\n";
    }
    INFO(text);
    CHECK_FALSE(text::contains(filtered(output, true, text), "hid"));
    CHECK(text::one_line(filtered(text, true, text)) == text::one_line(shown));
  }
}
