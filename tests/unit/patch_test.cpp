#include "adapters/common/patch/patch.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {
namespace {

std::string summary(std::string_view patch_text) {
  std::string all;
  for (const OwnedFile& file : patch::files_of(patch_text)) {
    all.append(name_of(file.change)).append(file.edit == Edit::whole_file ? " whole " : " ");
    all.append(file.previous_path.empty() ? "" : file.previous_path + ">").append(file.path);
    all.append(" +").append(file.added).append(" -").append(file.removed).append(";");
  }
  return all;
}

} // namespace

TEST_CASE("a patch gives each added and moved and deleted file", "[patch][fault18]") {
  CHECK(summary("*** Begin Patch\n*** Add File: docs/a b.md\n+# A\n+\n"
                "*** Update File: old.txt\n*** Move to: new.txt\n@@ def f():\n kept\n-one\n+two\n"
                "@@\n---x\n+++x\n*** End of File\n*** Delete File: gone.txt\n*** End Patch") ==
        "create whole docs/a b.md +# A\n\n -;modify old.txt>new.txt +two\n++x\n -one\n--x\n;"
        "remove whole gone.txt + -;");
}

TEST_CASE("a marker in a file's own text opens no section", "[patch]") {
  CHECK(summary("*** Begin Patch\n*** Update File: a\n *** Delete File: b\n *** End Patch\n"
                "+*** Add File: c\n*** End Patch\n") == "modify a +*** Add File: c\n -;");
}

TEST_CASE("text around a patch belongs to no file", "[patch]") {
  CHECK(summary("<<'E'\n+x\n*** Begin Patch\n  *** Add File: a \n+y\n*** End Patch\n+z\nE") ==
        "create whole a +y\n -;");
  CHECK(summary("*** Add File:\n+x\n").empty());
  CHECK(summary("").empty());
}

TEST_CASE("any patch reads the same with CRLF and a BOM", "[patch][property]") {
  std::mt19937 random(18);
  const std::vector<std::string> pieces = {"*** Begin Patch\n",
                                           "*** End Patch\n",
                                           "*** Add File: ",
                                           "*** Update File: ",
                                           "*** Move to: ",
                                           "*** Delete File: ",
                                           "a.txt\n",
                                           "b\n",
                                           "+",
                                           "-",
                                           " ",
                                           "@@",
                                           "\n",
                                           "\xFF"};
  for (int round = 0; round < 2000; ++round) {
    const std::string patch_text = mixture(random, pieces, 30);
    CAPTURE(patch_text);
    REQUIRE(summary(std::string(text::bom) + text::replace_all(patch_text, "\n", "\r\n")) ==
            summary(patch_text));
    for (const OwnedFile& file : patch::files_of(patch_text)) {
      REQUIRE(!file.path.empty());
      REQUIRE(file.path != file.previous_path);
      REQUIRE((file.change == Change::modify || file.removed.empty()));
    }
  }
}

TEST_CASE("a patch of many files is read whole", "[patch]") {
  CHECK(patch::files_of(repeated("*** Add File: a\n+x\n", 50'000)).size() == 50'000);
}

} // namespace wolf::test
