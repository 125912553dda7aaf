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
  const std::string grammar = test::build_path("lib/openwolf/symbols/languages/python.so");
  project.write(folder + "starlark.toml", R"(
extensions = ["star"]
function = "tree_sitter_python"
define = [{ node = "function_definition", kind = "fn" }]
)");
  CHECK_THAT(symbols().dump(), test::contains("starlark.so is missing"));

  project.write(folder + "starlark.so", platform::read_file(grammar).value());
  const Json hit = symbols()["hits"].at(0);
  CHECK(hit["symbol"].string() == "build");
  CHECK(hit["startLine"].integer() == 2);
  CHECK(hit["endLine"].integer() == 3);
}
