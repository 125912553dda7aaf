#include "util/markdown/fences.hpp"

#include "modules/privacy/blocks.hpp"
#include "support/catch.hpp"
#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <random>

using namespace wolf;
using knowledge::LineKind;

namespace {

// A text that is built from blocks, so that each line's kind is known beforehand.
class FencedText {
public:
  explicit FencedText(unsigned seed) : random_(seed) {
    for (int block = 0; block < 4; ++block) {
      add(pick({"words", "``", "~~", "```span```", "``` a `b`", "see ```", "`~~", "~`~"}),
          LineKind::text);
      const std::string mark = pick({"```", "````", "~~~", "~~~~~"});
      add(mark + pick({"", "sh", " a b", mark[0] == '~' ? " `a` ~~~" : "~"}), LineKind::fence);
      for (auto count = random_() % 4; count > 0; --count) {
        add(pick({"", "<!--", "# a", mark.substr(1), mark + "sh", mark + " " + mark, "a " + mark,
                  mark[0] == '~' ? "``````" : "~~~~~~"}),
            LineKind::code);
      }
      add(mark + pick({"", " ", mark}), LineKind::fence);
    }
  }

  std::string source;
  std::vector<LineKind> kinds;

private:
  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }
  void add(const std::string& line, LineKind kind) {
    source += pick({"", "  ", "\t"});
    source += line + pick({"\n", "\r\n"});
    kinds.push_back(kind);
  }

  std::mt19937 random_;
};

} // namespace

TEST_CASE("a fence ends only at a bare run of its own mark that is as long", "[fences][property]") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const FencedText made(seed);
    CAPTURE(made.source);
    const knowledge::Document document = knowledge::read_markdown(made.source);
    const std::vector<privacy::Span> code = privacy::markdown_code(made.source);
    REQUIRE(document.lines.size() == made.kinds.size());
    knowledge::Fences fences;
    for (size_t index = 0; index < made.kinds.size(); ++index) {
      const std::string_view line = document.lines[index].text;
      const auto at = static_cast<size_t>(line.data() - made.source.data());
      const bool is_fenced = made.kinds[index] != LineKind::text;
      REQUIRE(document.lines[index].kind == made.kinds[index]);
      REQUIRE(fences.take(line) == is_fenced);
      REQUIRE(std::ranges::any_of(code, [&](const privacy::Span& span) {
                return span.begin <= at && at < span.end &&
                       text::contains(span.of(made.source), "\n");
              }) == is_fenced);
    }
    REQUIRE_FALSE(fences.is_open());
  }
}

TEST_CASE("a fence that is never closed makes no private tag a mention", "[fences]") {
  CHECK(privacy::markdown_code("````\n<private>\n```\n").empty());
  CHECK(privacy::markdown_code("- ```\n<private>\n```\n").empty());
}
