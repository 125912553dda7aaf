#include "modules/session/journal/last_session.hpp"
#include "modules/session/journal/memory_writer.hpp"
#include "support/catch.hpp"
#include "util/text/strings.hpp"

#include <random>

using namespace wolf;
using namespace wolf::journal;
using test::contains;

namespace {

LoggedEvent write(const std::string& change, const std::string& path,
                  const std::string& previous = "") {
  return {0,
          0,
          "",
          "after_write",
          {.files = {{.path = path, .change = change, .previous_path = previous, .tokens = 3}}}};
}

std::string added(const std::string& memory, const std::vector<LoggedEvent>& events,
                  const Bookmark& bookmark = {"s", "1"}) {
  return with_rows(memory, memory.size(), bookmark, changes_by_turn(events));
}

// Without their times.
std::string rows_of(const std::vector<LoggedEvent>& events) {
  const std::string memory = added("", events);
  std::string rows;
  for (const std::string_view line : text::lines(memory)) {
    if (line.starts_with("| ") && text::is_digit(line[2])) {
      rows.append(line.substr(10)).append("\n");
    }
  }
  return rows;
}

} // namespace

TEST_CASE("a turn gives each file one row with its net change", "[journal]") {
  LoggedEvent failed = write("modify", "failed");
  failed.data.failed = true;
  CHECK(rows_of({write("create", "a"),
                 write("modify", "a"),
                 write("modify", "b"),
                 write("modify", "c", "b"),
                 write("create", "tmp"),
                 write("remove", "tmp"),
                 write("remove", "d"),
                 write("modify", ".wolf/STATUS.md"),
                 failed,
                 {0, 0, "", "prompt", {}},
                 write("modify", "a")}) ==
        "Created a | | 2 writes | ~6 |\nRenamed b → c | | 2 writes | ~6 |\n"
        "Deleted d | | 1 write | ~3 |\nEdited a | | 1 write | ~3 |\n");
}

TEST_CASE("an awkward file name stays inside its cell", "[journal][fault28]") {
  CHECK(rows_of({write("modify", "a |\n<!--")}) == "Edited a \\| &lt;!-- | | 1 write | ~3 |\n");
  CHECK(last_session(added("", {write("modify", "a | <b")}), "")->files.at(0) == "a | <b");
}

TEST_CASE("a session whose table was consolidated away gets a new one", "[journal]") {
  const std::string head = "## Session: a\n<!-- openwolf:journal s 0 -->\n> Consolidated\n\n";
  const std::string memory = added(head + "## Session: b\n", {write("modify", "a")});
  CHECK_THAT(memory,
             contains("s 1 -->\n> Consolidated\n\n| Time") && contains("~3 |\n\n## Session: b\n"));
}

TEST_CASE("the last session is the last one that says something", "[journal]") {
  const std::string old = "## Session: 1\n- **Did:** this · **Next:** that\n"
                          "## Session: 2\n| 09:16 | Edited a.ts | \"x\" → \"y\" | ~6 |\n"
                          "| 09:17 | Multi-edited b.ts | 2 edits | ~6 |\n"
                          "| 09:20 | Session end: 1 writes | 1 reads | ~3 tok |\n## Session: 3\n";
  const std::string memory = added(old, {write("modify", "mine")});
  CHECK(last_session(memory, "s")->files == std::vector<std::string>{"b.ts", "a.ts"});
  CHECK(last_session(memory, "")->files == std::vector<std::string>{"mine"});
  CHECK(last_session(memory, "")->summary.empty());
  CHECK(last_session(old.substr(0, 50), "")->summary == "**Did:** this · **Next:** that");
  CHECK_FALSE(last_session(new_memory, ""));
}

TEST_CASE("rows never disturb what memory.md holds", "[journal][property][fault5][fault6]") {
  const std::vector<std::string> pieces = {
      "## Session: x\n", "| a |\n", "prose", "\n", "\xFF", "|"};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string plain = "# Memory\n";
    for (size_t count = random() % 8; count > 0; --count) {
      plain += pieces[random() % pieces.size()];
    }
    const auto journalled = [](const std::string& memory) {
      return added(added(added(memory, {write("modify", "a")}), {write("modify", "b")}, {"t", "1"}),
                   {write("modify", "c")}, {"s", "22"});
    };
    const auto windows = [](const std::string& memory) {
      return "\xEF\xBB\xBF" + text::replace_all(memory, "\n", "\r\n");
    };
    const std::string memory = journalled(plain);
    REQUIRE(memory.starts_with(plain));
    REQUIRE(journalled(windows(plain)) == windows(memory));
    REQUIRE(bookmarked_event(memory, "s") == "22");
    REQUIRE(last_session(memory, "t")->files == std::vector<std::string>{"c", "a"});
  }
}

TEST_CASE("another module's row joins the last table and stays one row", "[journal]") {
  const AddRow::Request row{.action = "took\n2", .files = "/a|<b>", .outcome = "fine", .tokens = 7};
  const std::string first = with_row("# Memory\r\n", 10, row);
  CHECK_THAT(first, contains("# Memory\r\n\r\n| Time | Action |"));
  CHECK(first.ends_with(" | took 2 | /a\\|&lt;b> | fine | ~7 |\r\n"));

  const std::string hidden = "<private>\r\nsecret\r\n";
  const std::string second = with_row(first + hidden, first.size(), row);
  CHECK(second.starts_with(first));
  CHECK(second.ends_with("~7 |\r\n" + hidden));
  CHECK(text::lines(second).size() == text::lines(first + hidden).size() + 1);
}
