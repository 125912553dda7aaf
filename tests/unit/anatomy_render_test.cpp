#include "modules/index/anatomy/render.hpp"
#include "support/catch.hpp"
#include "util/text/strings.hpp"

#include <random>

namespace wolf::anatomy {
namespace {

using test::contains;

std::string scanned(const std::string& text, const Descriptions& files, int64_t tokens = 10) {
  Update update{.changes = {}, .is_complete = true};
  for (const auto& [path, description] : files) {
    update.changes[path] = FileRow{.path = path, .tokens = tokens, .description = description};
  }
  return render(parse_document(text), update);
}

} // namespace

TEST_CASE("anatomy.md has sorted sections and entries", "[anatomy]") {
  const std::string first = scanned(empty_document(), {{"src/net/q.ts", "Queue"}, {"gone/a", "A"}});
  CHECK_THAT(scanned(first, {{"src/net/q.ts", "Retry queue"}, {"src/net/a.ts", ""}, {"i.md", ""}}),
             contains("> Files: 3 tracked\n\n## ./\n\n- `i.md` (~10 tok)\n\n## src/net/\n\n"
                      "- `a.ts` (~10 tok)\n- `q.ts` — Retry queue (~10 tok)\n\n<!-- generated: "));
}

TEST_CASE("an improved description outlives its file and comes back with it", "[anatomy][fault5]") {
  std::string text = scanned(empty_document(), {{"a.js", "Plain"}});
  text = scanned(text::replace_all(text, "Plain", "Better"), {});
  CHECK_THAT(text, contains("- `a.js` — Better (not indexed)\n"));
  CHECK_THAT(scanned(text, {{"a.js", "Other"}}, 7), contains("- `a.js` — Better (~7 tok)\n"));
}

TEST_CASE("an improved description follows a rename", "[anatomy]") {
  const std::string text = "## ./\n\n- `a.js` — Mine (~1 tok)\n";
  const Update update{
      .changes = {{"a.js", std::nullopt}, {"b.js", FileRow{.path = "b.js", .tokens = 2}}},
      .renames = {{"a.js", "b.js"}}};
  CHECK(text::trim(render(parse_document(text), update)) == "## ./\n\n- `b.js` — Mine (~2 tok)");
}

TEST_CASE("a model-written index keeps its prose and spelling", "[anatomy][fault5]") {
  const std::string text = "# Map\r\n\r\n## root/\r\n\r\n入口。\r\n### Shell\r\n"
                           "- `run.sh` -- 启动 (~10 tok)\r\n\r\n## src/\r\n"
                           "- `src\\a.py` -- Main (~10 tok)\r\n### src/gui/ (GUI)\r\n"
                           "- `w.py` -- Window (~10 tok)\r\n- `*.ui` -- Forms\r\n";
  CHECK(scanned(text, {{"run.sh", "x"}, {"src/a.py", "y"}, {"src/gui/w.py", ""}}) == text);
}

TEST_CASE("scans settle and keep every line of prose in order", "[anatomy][fault5][fault28]") {
  const std::vector<std::string> paths = {"a",        "`",         "a``b`",        " x ",   "d/a",
                                          "d/日本語", "d e/a (1)", "d/e/(~1 tok)", "root/a"};
  const std::vector<std::string> prose = {"Note",
                                          "## Notes",
                                          "### Part",
                                          "- `f()` is",
                                          "> quote",
                                          "  indented",
                                          "```\n## d/\n- `a` (~1 tok)\n```\nafter"};
  std::mt19937 random(11);
  for (int round = 0; round < 100; ++round) {
    std::string text = empty_document();
    std::vector<std::string> written;
    for (int step = 0; step < 6; ++step) {
      Descriptions files;
      for (const std::string& path : paths) {
        if (random() % 2 == 0) {
          files[path] = random() % 3 == 0 ? "" : "About `it` (~" + std::to_string(step) + " tok)";
        }
      }
      written.push_back(prose[random() % prose.size()] + " " + std::to_string(step) + "\n");
      text = scanned(text + written.back(), files);
      INFO(text);
      REQUIRE(scanned(text, files) == text);
      Descriptions listed;
      for (const Line& line : parse_document(text).lines) {
        if (line.role == Role::entry) {
          listed[*line.path] += line.entry.description;
        }
      }
      REQUIRE(listed == files);
      size_t at = 0;
      for (const std::string& paragraph : written) {
        at = text.find(paragraph, at);
        REQUIRE(at != std::string::npos);
      }
    }
  }
}

} // namespace wolf::anatomy

TEST_CASE("resizing entries gives what rendering would or declines", "[anatomy]") {
  using namespace wolf::anatomy;
  const auto row = [](const std::string& path, int64_t tokens, const std::string& description) {
    return Changes{{path, FileRow{.path = path, .tokens = tokens, .description = description}}};
  };
  Update all{.changes = {}, .is_complete = true};
  for (const char* path : {"a.js", "src/a.js", "src/b.js", "src/deep/c.js"}) {
    all.changes.merge(row(path, 5, "Same (~1 tok)"));
  }
  all.changes.merge(row("src/bare.js", 5, ""));
  const std::string plain = render(parse_document(empty_document()), all);

  for (const auto& [path, old] : all.changes) {
    const Changes changes = row(path, 12'345, old->description);
    CHECK(with_new_sizes(plain, changes) == render(parse_document(plain), {.changes = changes}));
  }
  CHECK(!with_new_sizes(plain, row("src/a.js", 9, "Same")));
  CHECK(!with_new_sizes(plain, row("src/c.js", 9, "Same (~1 tok)")));
  CHECK(!with_new_sizes(plain, row("lib/a.js", 9, "Same (~1 tok)")));
  CHECK(!with_new_sizes(plain, {{"a.js", std::nullopt}}));
  const std::string unmarked = plain.substr(0, plain.find(fingerprints_start));
  CHECK(!with_new_sizes(unmarked, row("a.js", 9, "Same (~1 tok)")));
  const std::string merged =
      wolf::text::replace_all(plain, "- `bare.js`", "- `bare.js` (~3 tok)\n- `bare.js`");
  CHECK(!with_new_sizes(merged, row("src/bare.js", 9, "")));
  for (const std::string hider : {"<PRIVATE>\n", "```\n"}) {
    CHECK(!with_new_sizes(hider + plain, row("src/bare.js", 9, "")));
  }
}
