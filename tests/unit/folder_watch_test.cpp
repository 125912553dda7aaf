#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/platform/folder_watch.hpp"

#include <optional>

using namespace wolf;

namespace {

std::optional<platform::FolderChange> change_of(platform::FolderWatch& watch,
                                                const std::string& path) {
  for (int round = 0; round < 100; ++round) {
    for (const platform::FolderChange& change : watch.wait(100)) {
      if (change.path == path) {
        return change;
      }
    }
  }
  return std::nullopt;
}

} // namespace

TEST_CASE("a folder that is replaced by another of its name is watched again", "[watch]") {
  const test::Project project;
  const std::string removal = GENERATE("rm -r src", "mv src old");
  project.write("src/a.js", "a");
  platform::FolderWatch watch;
  REQUIRE(watch.add(project.root()));
  REQUIRE(watch.add(project.path("src")));
  CHECK(watch.add(project.path("missing")));

  project.shell(removal + " && mkdir src");
  CHECK(change_of(watch, project.path("src")).value_or(platform::FolderChange{}).is_folder);

  REQUIRE(watch.add(project.path("src")));
  project.write("src/b.js", "b");
  const platform::FolderChange none{.path = "", .is_folder = true};
  CHECK_FALSE(change_of(watch, project.path("src/b.js")).value_or(none).is_folder);
}
