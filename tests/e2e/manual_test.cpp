#include "support/catch.hpp"
#include "support/project.hpp"

using namespace wolf::test;

TEST_CASE("bash completes commands and options and their choices", "[manual]") {
  const auto [words, offers] =
      GENERATE(table<std::string, std::string>({{"unin", "uninstall"},
                                                {"adapters ''", "disable enable list"},
                                                {"bug log text --ro", "--root-cause"},
                                                {"export --format ''", "csv json"},
                                                {"export --format csv --o", "--out"},
                                                {"export --out ''", ""}}));
  const Project project;
  project.write("complete.bash", project.succeed({"completions", "bash"}).out +
                                     "COMP_WORDS=(openwolf " + words +
                                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                                     "_openwolf; echo \"${COMPREPLY[*]}\"\n");
  CHECK(project.shell("bash complete.bash").out == offers + "\n");
}

TEST_CASE("the man page has the plugins' commands too", "[manual]") {
  CHECK_THAT(Project().succeed({"man"}).out, contains(".SS \\&openwolf uninstall\n") &&
                                                 contains(".SS \\&openwolf bug log") &&
                                                 contains("\\-\\-root\\-cause"));
}
