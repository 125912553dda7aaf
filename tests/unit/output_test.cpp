#include "modules/output/cut.hpp"
#include "modules/output/lines.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

using namespace wolf;
using namespace wolf::output;
using Catch::Contains;

namespace {

template <class Line> std::string repeated(int count, Line line) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += line(number) + "\n";
  }
  return text;
}

// Differs in its letters, so that no two lines fold.
std::string word(int number) {
  return {static_cast<char>('a' + number % 26), static_cast<char>('a' + number / 26 % 26)};
}

std::string request(int number, int status, int milliseconds) {
  return text::format("10.0.{}.{} - - [05/Jan/2026:10:{:02}:{:02} +0000] \"GET /api/items/{} "
                      "HTTP/1.1\" {} {} {}ms",
                      number % 7, number % 250, number / 60 % 60, number % 60, number * 37, status,
                      900 + number * 13 % 700, milliseconds);
}

std::string request(int number) { return request(number, 200, 20 + number * 7 % 50); }

std::string traceback(const std::string& lead, const std::string& raiser,
                      const std::string& error) {
  return lead + "Traceback (most recent call last):\n" +
         repeated(30,
                  [&](int n) {
                    return text::format(
                        "{0}  File \"/app/{1}.py\", line {2}, in {1}\n{0}    return {3}()", lead,
                        word(n), n, word(n + 1));
                  }) +
         text::format("{0}  File \"/app/{1}.py\", line 9, in {1}\n{0}    return {1}()\n{0}{2}",
                      lead, raiser, error);
}

} // namespace

TEST_CASE("a command's words tell what it prints", "[output]") {
  const auto [script, kind] = GENERATE(table<std::string, Kind>({
      {"cd src && rg -n total | sort | head -500", Kind::search},
      {"find . -name '*.js' | xargs grep -n total", Kind::search},
      {"find . -exec grep -Hn total {} +", Kind::search},
      {"grep -rnC2 total .", Kind::search},
      {"grep -n -A 40 'function pay' pay.js", Kind::source},
      {"find . -name '*.js' | xargs cat", Kind::source},
      {"git show HEAD:pay.js", Kind::source},
      {"ls; cat pay.js", Kind::source},
      {"cat app.log pay.js", Kind::source},
      {"cat audit.log.ts", Kind::source},
      {"git diff --word-diff", Kind::source},
      {"zcat app.log.2.gz app.log.gz", Kind::log},
      {"ls -R | grep -v test", Kind::listing},
      {"git -C shop --no-pager log", Kind::history},
      {"git status; git diff", Kind::source},
      {"git log -p | grep '^[+-]'", Kind::source},
      {"sudo tail -n 900 /var/log/syslog", Kind::log},
      {"docker compose logs web", Kind::log},
      {"make 2>&1 | grep error", Kind::other},
      {"git diff && npm test", Kind::source},
      {"ls && npm test", Kind::other},
      {"", Kind::other},
  }));
  INFO(script);
  CHECK(kind_of(script) == kind);
}

TEST_CASE("a fetch is known by its id", "[output]") {
  CHECK(ids_fetched_by("bin/openwolf output --grep x --json ab12 | wc").at(0) == "ab12");
  CHECK(ids_fetched_by("grep -r 'openwolf output ab12' .").empty());
}

TEST_CASE("a log keeps its ends and every different error", "[output]") {
  const std::string log = repeated(3000, [](int number) {
    const std::string time = text::format("2026-01-05 10:{:02}:{:02} ", number / 60, number % 60);
    return number % 500 == 250 ? time + text::format("ERROR order {} lost", number)
           : number % 100 == 7 ? time + "warning: slow disk"
           : number == 1251    ? "    at charge (pay.js:3)"
           : number < 100      ? time + text::format("waiting {}", number)
                               : time + "served " + word(number);
  });
  const std::string shown = cut(log, Kind::log, 1000);
  for (int order = 250; order < 3000; order += 500) {
    CHECK_THAT(shown, Contains(text::format("ERROR order {} lost", order)));
  }
  CHECK_THAT(shown, Contains("waiting 1 [98 such lines") && Contains("10:50:00 served") &&
                        Contains("slow disk [30 times, last at line 2907]") &&
                        Contains("\n… lines ") && Contains("at charge (pay.js:3)"));
  CHECK(text::estimate_tokens(shown) < 1150);
}

TEST_CASE("matches are grouped by file with repeats folded", "[output]") {
  const std::string found =
      repeated(300, [](int n) { return text::format("a b/x.js:{}:\x1b[31mlog\x1b[m();\r", n); }) +
      "grep: vault: Permission denied\n" +
      repeated(300, [](int n) { return text::format("y.c:{}:log({})\ny.c-{}-a: b\n--", n, n, n); });
  CHECK_THAT(cut(without_colours(found), Kind::search, 300),
             Contains("a b/x.js (300)\n 1:log(); [300 times]\ny.c (300)\n 1:log(1)\n") &&
                 Contains(" more\n 300:log(300)\n") && Contains("vault: Permission denied") &&
                 Contains("… 300 lines around the matches"));
}

TEST_CASE("paths are grouped by folder", "[output]") {
  const std::string found =
      repeated(900, [](int n) { return text::format("./src/{}/error{}.js", word(n % 3), n); });
  CHECK_THAT(cut(found, Kind::listing, 300), Contains("./src/ba/ (300): error1.js, error4.js"));
  const std::string listed = ".:\nsrc\n\n./src:\n" + repeated(900, word);
  CHECK_THAT(cut(listed, Kind::listing, 300), Contains("./ (1): src\n./src/ (900): ba, ca"));
}

TEST_CASE("a history has a line for each of the newest commits", "[output]") {
  const std::string log = repeated(300, [](int n) {
    return text::format("commit {:010}abc\nAuthor: test <t@invalid>\nDate:   Mon Jan 5 10:00:00 "
                        "2026 +0000\n\n    Fix error {}\n\n    Why.\n",
                        n, n);
  });
  const std::string shown = cut(log, Kind::history, 500);
  CHECK_THAT(shown, Contains("0000000001 Jan 5 2026, test: Fix error 1 … 1 more line\n") &&
                        Contains("Fix error 300 ") && !Contains("Why"));
  CHECK(text::estimate_tokens(shown) < 550);
}

TEST_CASE("any output can be cut as any kind and keeps an error line", "[output]") {
  const std::vector<std::string> parts = {
      "\n", "\n", "\n", ":",     "/", "a.js", "12",          "-",       "--- ",  "+++ ",
      "@@", " ",  "\r", "\x1b[", "é", "+",    "diff --git ", "commit ", "Date:", "Author:"};
  std::mt19937 random(7);
  const auto noise = [&] { return test::mixture(random, parts, 200); };
  for (int round = 0; round < 600; ++round) {
    const std::string output = noise() + "\nerror: disk full\n" + noise();
    INFO(output);
    REQUIRE_THAT(cut(without_colours(output), static_cast<Kind>(round % 4), 100),
                 Contains("error: disk full"));
  }
}

TEST_CASE("an error is kept in each common form of log", "[output]") {
  const std::string error =
      GENERATE("E0105 10:00:01.123 1 pod.go:12] no volume", R"({"level":50,"msg":"no volume"})",
               "[emerg] no volume", "DB_ERROR no volume", "level=error msg=volume");
  const auto log = [&](const std::string& lead) {
    return repeated(600, [&](int n) { return lead + (n == 300 ? error : "served " + word(n)); });
  };
  CHECK_THAT(cut(log(""), Kind::log, 300), Contains(error));
  CHECK_THAT(cut(log("logs/app.log:7:"), Kind::search, 300), Contains(error));
}

TEST_CASE("a count of matches is not shown as one match", "[output]") {
  const std::string counts = repeated(600, [](int n) { return "src/" + word(n) + ".js:7"; });
  CHECK_THAT(cut(counts, Kind::search, 300), Contains("src/ (600): ba.js:7, ca.js:7"));
}

TEST_CASE("what a further command printed is no part of a commit", "[output]") {
  const std::string commits = repeated(200, [](int n) {
    return text::format("commit {}\nAuthor: test <t@invalid>\nAuthorDate: Mon Jan 5 10:00:00 2026 "
                        "+0000\n\n    Fix{}",
                        n, n == 100 ? "\nOn branch main" : "");
  });
  CHECK_THAT(cut(commits, Kind::history, 300),
             Contains("1 Jan 5 2026, test: Fix\n") && Contains("\nOn branch main\n… lines "));
}

TEST_CASE("a diff of any form stays whole under any command", "[output]") {
  const std::string diff =
      GENERATE("diff --git a/f b/f\nold mode 100644\nnew mode 100755\n",
               "diff -r a/f b/f\n1c1\n< old\n---\n> new\n", "| @@ -1 +1 @@\n| -old\n| +new\n",
               "diff --cc f\n@@@ -1,2 -1,2 +1,3 @@@\n  same\n +ours\n+ theirs\n",
               "*** a\n--- b\n***************\n! new\n");
  const std::string output = repeated(300, [](int n) { return request(n); }) + diff;
  for (const Kind kind : {Kind::search, Kind::listing, Kind::history, Kind::log, Kind::other}) {
    CHECK(cut(output, kind, 300) == output);
  }
}

TEST_CASE("nine failed requests among 300 all stay", "[output]") {
  const auto line = [](int n) { return n % 31 == 0 ? request(n, 500, 30) : request(n); };
  const std::string shown = cut(repeated(300, line), Kind::log, 1000);
  for (int number = 31; number <= 300; number += 31) {
    CHECK_THAT(shown, Contains(line(number) + "\n"));
  }
  CHECK_THAT(shown, !Contains("alike"));
  CHECK(text::estimate_tokens(shown) < 1300);
}

TEST_CASE("a lone zero among numbers of a wide range stays", "[output]") {
  const auto line = [](int n) {
    return text::format("shard {} replicated rows={}", n, n == 333 ? 0 : 1000 + (n * 7919) % 9000);
  };
  CHECK_THAT(cut(repeated(600, line), Kind::log, 500), Contains(line(333) + "\n"));
}

TEST_CASE("an outage that is too long to show is counted", "[output]") {
  const auto line = [](int n) { return n > 100 && n <= 200 ? request(n, 503, 30) : request(n); };
  CHECK_THAT(cut(repeated(300, line), Kind::log, 500),
             Contains(line(101) + " [100 such lines with 503, last at line 200]"));
}

TEST_CASE("a line unlike the others stays whatever its words", "[output]") {
  const std::string odd = GENERATE("Segmentation fault", "Killed", "Speicher voll", "内存不足",
                                   "Out of memory: Killed process 4242 (node)");
  const std::string lead = GENERATE("", "Jan  5 10:00:00 host app[12]: ");
  const std::string shown =
      cut(repeated(900, [&](int n) { return lead + (n == 450 ? odd : "served " + word(n)); }),
          Kind::log, 300);
  CHECK_THAT(shown, Contains(odd));
  CHECK(text::estimate_tokens(shown) < 400);
}

TEST_CASE("the end of each traceback stays", "[output]") {
  const std::string lead = GENERATE("", "web-1  | ", "Jan  5 10:00:00 host app[12]: ");
  const std::string shown =
      cut(repeated(600,
                   [&](int n) {
                     return n == 200   ? traceback(lead, "pay", "KeyError: 'id'")
                            : n == 400 ? traceback(lead, "ship", "KeyError: 'id'")
                                       : lead + request(n);
                   }),
          Kind::log, 500);
  for (const std::string_view raiser : {"pay", "ship"}) {
    CHECK_THAT(shown,
               Contains(text::format("line 9, in {1}\n{0}    return {1}()\n{0}KeyError: 'id'\n",
                                     lead, raiser)));
  }
  CHECK_THAT(shown, !Contains("call last): ["));
}

TEST_CASE("a long line keeps the part that matters", "[output]") {
  const std::string filler = test::repeated("item=ok ", 400);
  const std::string line =
      GENERATE_COPY(filler + "quota exhausted", filler + "quota exhausted " + filler);
  const std::string log = repeated(300, [&](int n) { return n == 150 ? line : request(n); });
  CHECK_THAT(cut(log, Kind::log, 300), Contains("quota exhausted") && Contains(" […] "));

  const std::string found =
      repeated(200, [&](int n) { return text::format("a.js:{0}:{0}{1}", n, line); });
  CHECK_THAT(cut(found, Kind::search, 300, subjects_of("grep -rn -m 900 'QUOTA\\b' .")),
             Contains("quota exhausted") && Contains(" […] "));
}

TEST_CASE("a search keeps the source's lines before those of tests and documents", "[output]") {
  const auto path = [](int n) {
    return n <= 30   ? "packages/kit/CHANGELOG.md"
           : n <= 60 ? text::format("packages/kit/test/{}.test.ts", word(n / 3))
                     : text::format("packages/kit/src/{}.ts", word(n / 9));
  };
  const auto match = [](int n) {
    return text::format("{}:const {} = useShop(settings)", n, word(n));
  };
  const std::string shown =
      cut(repeated(99, [&](int n) { return path(n) + ":" + match(n); }), Kind::search, 300);
  for (int number = 61; number <= 99; ++number) {
    CHECK_THAT(shown, Contains(match(number)));
  }
  CHECK_THAT(shown, !Contains(match(20)) && Contains("more file"));
}

TEST_CASE("a definition stays among hundreds of uses and an odd file among many", "[output]") {
  const std::string found = repeated(600, [](int n) {
    return text::format("src/{}.ts:{}:{}", word(n / 2), n,
                        n == 401 ? "export function useShop() {" : word(n) + " = useShop()");
  });
  CHECK_THAT(cut(found, Kind::search, 300, subjects_of("rg -n -t ts useShop")),
             Contains("401:export function useShop() {"));
  CHECK_THAT(
      cut(repeated(600, [](int n) { return "src/" + word(n) + (n == 300 ? ".pem" : ".js"); }),
          Kind::listing, 300),
      Contains(" more, " + word(300) + ".pem, … "));
}

TEST_CASE("a planted line or value survives and every gap is marked", "[output]") {
  std::mt19937 random(15);
  const auto pick = [&](int most) {
    return static_cast<int>(random() % static_cast<unsigned>(most));
  };
  const auto entry = [&](int form, int n, std::string_view state, int code, int time) {
    const std::string user = word(pick(600));
    return form == 0 ? text::format("{} {}", request(n, code, time), state)
           : form == 1
               ? text::format(R"({{"id":"{:08x}","state":"{}","code":{},"ms":{},"by":"{}"}})",
                              random(), state, code, time, user)
           : form == 2 ? text::format("10:00:{:02} job={} state={} exit={} took={}.{}s", n % 60, n,
                                      state, code, time, pick(10))
                       : text::format("{},{},{},{},{}", n, user, state, code, time);
  };
  for (int round = 0; round < 60; ++round) {
    const int count = 200 + pick(200);
    const int place = 50 + pick(100);
    const int forms = 1 + round % 4;
    const int oddity = round / 4 % 4;
    std::vector<std::string> lines;
    for (int n = 1; n <= count; ++n) {
      const int odd = n == place ? oddity : -1;
      lines.push_back(odd == 3 ? "x" + word(pick(600)) + " y" + word(pick(600))
                               : entry((round + pick(forms)) % 4, n, odd == 0 ? "stuck" : "done",
                                       odd == 1 ? 202 : 200, odd == 2 ? 9000 : 10 + pick(80)));
    }
    const std::string shown = cut(text::join(lines, "\n"), Kind::log, 500);
    INFO("round " << round << "\n" << shown);
    REQUIRE_THAT(shown, Contains(lines[static_cast<size_t>(place) - 1]));
    CHECK(text::estimate_tokens(shown) < 1200);
    size_t next = 0;
    for (const std::string_view line : text::lines(shown)) {
      if (line.starts_with(text::format("… lines {}-", next + 1))) {
        next = std::stoul(std::string(line.substr(line.find('-') + 1)));
      } else {
        REQUIRE(line.starts_with(lines.at(next++)));
      }
    }
    REQUIRE(next == lines.size());
  }
}
