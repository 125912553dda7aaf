#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/project.hpp"
#include "util/platform/files.hpp"

using namespace wolf;

TEST_CASE("a user adds a language with a grammar and a description") {
  const test::Project project(test::Project::Files{{"rules.star", "\ndef build():\n  pass\n"}});
  project.init();
  const auto symbols = [&] {
    return project.run({"find", "--file", "rules.star", "--json"}).json();
  };
  CHECK(symbols()["hits"].empty());

  const std::string folder = project.home() + "/.openwolf/languages/";
  const std::string grammar =
      test::build_path(test::library("lib/openwolf/symbols/languages/python"));
  project.write(folder + "starlark.toml", R"(
extensions = ["star"]
function = "tree_sitter_python"
define = [{ node = "function_definition", kind = "fn" }]
)");
  CHECK_THAT(symbols().dump(), test::contains(test::library("starlark") + " is missing"));

  project.write(folder + test::library("starlark"), platform::read_file(grammar).value());
  const Json hit = symbols()["hits"].at(0);
  CHECK(hit["symbol"].string() == "build");
  CHECK(hit["startLine"].integer() == 2);
  CHECK(hit["endLine"].integer() == 3);
}
