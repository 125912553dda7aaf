#include "modules/ledger/report.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"

using namespace wolf;

TEST_CASE("the chart shows the latest days to scale and without colour", "[usage]") {
  ledger::Summary summary;
  summary.whole.measured.replies = 20;
  for (int64_t day = 10; day < 30; ++day) {
    summary.days["2026-05-" + std::to_string(day)].measured = {1, {day == 29 ? 4000 : 1000}};
  }
  const std::string text = ledger::text_of(summary, true);
  CHECK_THAT(text, test::contains("2026-05-16  " + test::repeated("\u2587", 8) + " 1,000\n"));
  CHECK_THAT(text, test::contains("2026-05-29  " + test::repeated("\u2587", 32) + " 4,000\n"));
  CHECK_THAT(text, !test::contains("2026-05-15"));
  CHECK_THAT(text, !test::contains("\x1b"));
}
