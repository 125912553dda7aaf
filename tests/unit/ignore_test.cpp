#include "formats/wolfignore.hpp"
#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/ignore/rules.hpp"
#include "util/text/strings.hpp"

#include <random>
#include <set>

namespace wolf::test {
namespace {

using ignore::Verdict;

bool ignores(const std::string& patterns, const std::string& path, bool is_folder = false) {
  return ignore::Patterns(patterns).match(path, is_folder) == ignore::Match::ignored;
}

ignore::GitUser user_of(const Project& project) {
  return {{project.home() + "/.gitconfig"}, project.home(), project.home() + "/.config/git/ignore"};
}

class Generator {
public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string pick(const std::vector<std::string>& choices) {
    return choices[random_() % choices.size()];
  }

  std::string path() {
    std::string path;
    for (auto depth = random_() % 4; depth > 0; --depth) {
      path += pick({"a/", "b/", "ab/", "1/"});
    }
    return path + pick({"x", "a.c", "b.c", "a1", "A", "#a", "!b", "x ", "[a]", "*", "é", "-", "]"});
  }

  std::string patterns() {
    std::string text = pick({"", "", "\xEF\xBB\xBF"});
    const std::string line_end = pick({"\n", "\r\n"});
    for (auto count = random_() % 7; count > 0; --count) {
      text += pick({"", "", "!"}) + pick({"", "", "/"}) + part();
      for (auto depth = random_() % 4; depth > 1; --depth) {
        text += "/" + part();
      }
      text += pick({"", "", "", "/", "  "}) + line_end;
    }
    return text;
  }

private:
  std::string part() {
    return pick({"a",    "b",      "ab",    "x",    "*",     "**",           "**",          "***",
                 "*.c",  "a*",     "?",     "??",   "[0-9]", "[!a]",         "[^a-b]*",     "[]-]",
                 "[a/]", "\\#a",   "#a",    "\\!b", "x\\ ",  "\\[a]",        "\\*",         "[a",
                 "x\\",  "*[b-a]", "*a*1*", "?**",  "é",     "*[[:digit:]]", "[[:upper:]x]"});
  }

  std::mt19937 random_;
};

} // namespace

TEST_CASE("patterns follow the syntax of gitignore", "[ignore][fault30]") {
  CHECK(ignores("*.log", "a/b.log"));
  CHECK_FALSE(ignores("*.log\n!keep.log", "keep.log"));
  CHECK_FALSE(ignores("/build", "src/build", true));
  CHECK_FALSE(ignores("build/", "build"));
  CHECK(ignores("a/**/z", "a/z"));
  CHECK(ignores("a/**", "a/b/c"));
  CHECK_FALSE(ignores("a/**", "a", true));
  CHECK_FALSE(ignores("a/*", "a/b/c"));
  CHECK(ignores("\xEF\xBB\xBFv[0-9]  \r\n", "v7"));
  CHECK(ignore::Patterns("*.LOG", true).match("A.log", false) == ignore::Match::ignored);
}

TEST_CASE("patterns that make a backtracking matcher hang are answered", "[ignore][fault15]") {
  std::string stars;
  std::string folders;
  std::string deep;
  for (int count = 0; count < 60; ++count) {
    stars += "*a";
    folders += "**/a/";
    deep += "a/a/";
  }
  CHECK_FALSE(ignores(stars + "[b]", std::string(250, 'a')));
  CHECK_FALSE(ignores(folders + "b", deep + "c"));
}

TEST_CASE("random ignore files mean what they mean to git", "[ignore][fault30]") {
  const Project project;
  Generator generator(20260501);
  std::set<std::string> paths;
  while (paths.size() < 120) {
    paths.insert(generator.path());
  }
  for (const std::string& path : paths) {
    project.write(path, "");
  }
  for (int round = 0; round < 100; ++round) {
    std::string shown;
    for (const std::string& file :
         std::vector<std::string>{".gitignore", "a/.gitignore", "a/b/.gitignore",
                                  ".git/info/exclude", project.home() + "/.config/git/ignore"}) {
      project.write(file, generator.patterns());
      shown += file + ":\n" + project.read(file);
    }
    const std::string listed = project.shell("git ls-files -z --others --exclude-standard").out;
    const std::vector<std::string_view> kept = text::split(listed, '\0');
    ignore::Rules rules(project.root(), "", user_of(project));
    std::vector<std::string> disagreements;
    for (const std::string& path : paths) {
      if ((rules.judge(path) == Verdict::kept) != (std::ranges::count(kept, path) == 1)) {
        disagreements.push_back(path);
      }
    }
    INFO(shown);
    CAPTURE(disagreements);
    REQUIRE(disagreements.empty());
  }
}

TEST_CASE("the rules of the repository hold below its root and in a worktree", "[ignore]") {
  const Project project(Project::Files{{".gitignore", "/app/top.txt\nscratch/\n"}, {"app/a", ""}});
  project.write(".git/info/exclude", "local.txt\n");
  project.write(project.home() + "/.gitconfig", "[include]\n path = more\n");
  project.write(project.home() + "/more", "[Core]\n\texcludesFile = \"~/my ignore\" # mine\n");
  project.write(project.home() + "/my ignore", "*.swp");
  REQUIRE(project.shell("git add . && git commit -qm a && git worktree add -q ../tree").exit_code ==
          0);

  for (const std::string& root : {project.path("app"), project.scratch() + "/tree/app"}) {
    ignore::Rules rules(root, "", user_of(project));
    CHECK(rules.judge("top.txt") == Verdict::ignored_by_git);
    CHECK(rules.judge("src/top.txt") == Verdict::kept);
    CHECK(rules.judge("src/local.txt") == Verdict::ignored_by_git);
    CHECK(rules.judge("a.swp") == Verdict::ignored_by_git);
  }
  CHECK(ignore::Rules(project.path("scratch/own"), "", user_of(project)).judge("local.txt") ==
        Verdict::kept);
}

TEST_CASE("wolfignore has the last word", "[ignore]") {
  const Project project(
      Project::Files{{".gitignore", "*.gen\n"}, {".wolfignore", "!a.gen\ndocs/\n!vendor\n"}});
  ignore::Rules rules(project.root(),
                      knowledge::with_wolfignore(project.root(), "vendor\nnode_modules"),
                      user_of(project));
  CHECK(rules.judge("a.gen") == Verdict::kept);
  CHECK(rules.judge("b.gen") == Verdict::ignored_by_git);
  CHECK(rules.judge("docs/a.gen") == Verdict::excluded);
  CHECK(rules.judge("vendor/a.js") == Verdict::kept);
  CHECK(rules.judge("x/node_modules/a.js") == Verdict::excluded);
  CHECK(rules.judge("/elsewhere/a.js") == Verdict::excluded);
}

} // namespace wolf::test
