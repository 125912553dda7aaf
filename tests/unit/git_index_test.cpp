#include "support/catch.hpp"
#include "support/generate.hpp"
#include "support/project.hpp"
#include "util/git/index.hpp"

#include <random>

using namespace wolf;
using namespace wolf::test;

TEST_CASE("each form of git's index tells which files are tracked", "[git]") {
  const auto [format, change] =
      GENERATE(table<std::string, std::string>({{"sha1", "true"},
                                                {"sha1", "git update-index --skip-worktree .a/0"},
                                                {"sha1", "git update-index --index-version 4"},
                                                {"sha1", "git update-index --split-index"},
                                                {"sha256", "true"}}));
  const Project project({{".wolf/memory.md", ""},
                         {".wolf/backups-x", ""},
                         {".wolf/backups/1/a", ""},
                         {".a/" + repeated("long", 50), ""},
                         {"z.md", ""}});
  REQUIRE(project
              .shell("rm -rf .git; git init -q --object-format=" + format +
                     " && (cd .a; touch $(seq 0 600)) && git add -A && " + change)
              .exit_code == 0);
  for (const char* name : {".a/0", ".wolf", ".wolf/memory.md", ".wolf/backups", "z.md"}) {
    CHECK(git::tracks(project.root(), name));
  }
  for (const char* name : {".a/00", ".wolf/memory", ".wolf/anatomy.md", ".wolf/backup", "zz"}) {
    CHECK(!git::tracks(project.root(), name));
  }
}

TEST_CASE("a cut or damaged index gives the right answer or none", "[git]") {
  const Project project({{"a", ""}, {"b/c", ""}, {"b/d", ""}});
  project.shell("git add -A; git update-index --index-version " +
                GENERATE(as<std::string>(), "2", "4"));
  const std::string index = project.read(".git/index");
  for (size_t size = 0; size <= index.size(); ++size) {
    CHECK(git::index_lists(index.substr(0, size), "b/d", 20) != false);
    CHECK(git::index_lists(index.substr(0, size), "b/e", 20) != true);
  }
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    std::string damaged = index;
    damaged[random() % damaged.size()] = static_cast<char>(random());
    CHECK(git::index_lists(damaged, "absent", 20) != true);
  }
  project.write(".git/index", "junk");
  CHECK(git::tracks(project.root(), "anything"));
}
