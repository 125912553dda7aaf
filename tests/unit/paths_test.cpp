#include "util/platform/paths.hpp"

#include "support/catch.hpp"
#include "support/project.hpp"

using namespace wolf;

TEST_CASE("a real path follows each link in as much of the path as exists", "[platform]") {
  const test::Project project(test::Project::Files{{"real/a.txt", "a"}});
  project.shell("ln -s real folder; ln -s real/a.txt file; ln -s gone dangling");
  const auto [given, real] = GENERATE(table<std::string, std::string>({
      {"real/a.txt", "real/a.txt"},
      {"real/new/b.txt", "real/new/b.txt"},
      {"real//./a.txt", "real/a.txt"},
      {"real/a.txt/below", "real/a.txt/below"},
      {"file", "real/a.txt"},
      {"folder/a.txt", "real/a.txt"},
      {"folder/new/b.txt", "real/new/b.txt"},
      {"dangling", "dangling"},
  }));
  CHECK(platform::real_path(project.root() + "/" + given) == project.root() + "/" + real);
}
