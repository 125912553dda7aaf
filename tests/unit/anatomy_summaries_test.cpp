#include "modules/index/anatomy/render.hpp"
#include "support/catch.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <random>

namespace wolf::anatomy {
namespace {

Changes random_files(std::mt19937& random) {
  Changes files;
  for (auto count = random() % 200; count > 0; --count) {
    std::string path;
    for (auto depth = random() % 4; depth > 0; --depth) {
      path += text::format("d{}{}/", random() % 4, random() % 3 == 0 ? "-x" : "");
    }
    path += text::format("f{}.c", count);
    files[path] = FileRow{.path = path, .tokens = 3, .description = "Generated"};
  }
  return files;
}

std::string rendered(const std::string& text, const Changes& files, int64_t most_lines) {
  return render(parse_document(text),
                {.changes = files, .is_complete = true, .summaries = summarise(files, most_lines)});
}

} // namespace

TEST_CASE("anatomy.md keeps to its bound and accounts for every file", "[anatomy][fault29]") {
  std::mt19937 random(29); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases each time
  std::string text = empty_document();
  for (int round = 0; round < 100; ++round) {
    const Changes files = random_files(random);
    const auto most_lines = static_cast<int64_t>(1 + random() % 120);
    text = rendered(text, files, most_lines);
    CAPTURE(text, most_lines);

    const Document document = parse_document(text);
    const int64_t entries = std::ranges::count(document.lines, Role::entry, &Line::role);
    REQUIRE(entries + std::ssize(document.summaries) <= most_lines);
    REQUIRE(entries + files_in(document.summaries) == std::ssize(files));
    REQUIRE((std::ssize(files) > most_lines || document.summaries.empty()));
    REQUIRE(rendered(text, files, most_lines) == text);
    REQUIRE_FALSE(text::contains(text, "\n\n\n\n"));
  }
}

TEST_CASE("a summary that somebody has added to is theirs", "[anatomy][fault5]") {
  const Summary summary{.files = 12, .tokens = 3400, .is_deep = true};
  CHECK(parse_summary(format_summary(summary)) == summary);
  for (const std::string_view line : {"> Summarised: ", "> Summarised: 12 old files here (~3 tok)",
                                      "> Summarised: 12 files here (~3 tok), all generated"}) {
    CHECK_FALSE(parse_summary(line));
  }
}

} // namespace wolf::anatomy
