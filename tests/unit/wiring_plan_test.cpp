#include "setup/wiring/instructions.hpp"
#include "setup/wiring/wiring.hpp"
#include "support/catch.hpp"
#include "support/project.hpp"
#include "util/platform/process.hpp"
#include "util/platform/self.hpp"
#include "util/text/strings.hpp"

#include <cstdlib>

using namespace wolf;
using namespace wolf::wiring;
using test::contains;

namespace {

const std::string begin = "<!-- openwolf:begin -->\n";
const std::string end = "<!-- openwolf:end -->\n";
const std::string block = begin + "Read the notes.\n" + end;

Agent agent(const std::string& name, const std::string& instruction_paths = R"(["AGENTS.md"])") {
  const std::string files = R"({"files": [
    {"kind": "json", "path": ".NAME/local.json", "personal": true,
     "entries": [{"at": ["hooks", "Stop"], "value": {"command": "openwolf hook NAME"}}]},
    {"kind": "file", "path": ".NAME/plugins/a.js", "content": "// openwolf\n"},
    {"kind": "instructions", "paths": )" +
                            instruction_paths + "}]}";
  return {name, Json::parse(text::replace_all(files, "NAME", name))};
}

// Wiring runs git from this process, which must not see the developer's own ignore rules.
class Wiring {
public:
  Wiring() {
    for (const char* name : {"HOME", "XDG_CONFIG_HOME"}) {
      saved_[name] = platform::environment(name);
      platform::set_environment(name, project.home());
    }
  }
  ~Wiring() {
    for (const auto& [name, value] : saved_) {
      value.empty() ? platform::unset_environment(name.c_str())
                    : platform::set_environment(name.c_str(), value);
    }
  }

  void wire(const std::vector<Agent>& agents) const { apply(site, plan_wiring(site, agents)); }
  void unwire(const Agent& gone, const std::vector<Agent>& others = {}) const {
    apply(site, plan_unwiring(site, gone, others));
  }
  std::string untracked(const std::string& folder = ".") const {
    return project.shell("git -C '" + folder + "' status --porcelain -uall").out;
  }

  test::Project project;
  Site site{project.root(), project.scratch() + "/receipts", "Read the notes.\n"};
  Agent fox = agent("fox");

private:
  std::map<std::string, std::string> saved_;
};

} // namespace

TEST_CASE_METHOD(Wiring, "unwiring takes away the files and folders that wiring made",
                 "[wiring][fault11]") {
  const std::string exclude = project.read(".git/info/exclude");
  wire({fox});
  CHECK(project.read("AGENTS.md") == block);
  CHECK(plan_wiring(site, {fox}).changes.empty());
  if (GENERATE(false, true)) {
    project.write(site.receipts_folder + "/wiring.json", "{damaged");
  }
  unwire(fox);
  CHECK(project.shell("ls -A").out == ".git\n");
  CHECK(project.read(".git/info/exclude") == exclude);
  CHECK(project.snapshot(site.receipts_folder).empty());
}

TEST_CASE_METHOD(Wiring, "unwiring restores files that were there", "[wiring][fault6][fault11]") {
  project.write(".fox/local.json", GENERATE("", "{}", "{\"hooks\": {}, \"key\": \"hunter2\"}\n"));
  project.write("AGENTS.md", GENERATE("", "\n", "\xEF\xBB\xBF# A\r\n\r\nb", "a\n\n"));
  const auto before = project.snapshot();
  wire({fox});
  CHECK_THAT(project.read(site.receipts_folder + "/wiring.json"), !contains("hunter2"));
  unwire(fox);
  CHECK(project.snapshot() == before);
}

TEST_CASE_METHOD(Wiring, "what the user added after wiring survives unwiring",
                 "[wiring][fault11]") {
  wire({fox});
  project.write("AGENTS.md", "above\n\n" + block + "below\n");
  project.write(".fox/local.json", "{\n  \"a\": 1," + project.read(".fox/local.json").substr(1));
  unwire(fox);
  CHECK(project.snapshot() == test::Project::Files{{"AGENTS.md", "above\n\nbelow\n"},
                                                   {".fox/local.json", "{\n  \"a\": 1\n}\n"}});
}

TEST_CASE_METHOD(Wiring, "agents that read one file share one block", "[wiring]") {
  project.shell("ln -s AGENTS.md OWL.md");
  const Agent owl = agent("owl", R"(["OWL.md"])");
  wire({owl, fox});
  CHECK(project.read("AGENTS.md") == block);
  CHECK(project.shell("test -L OWL.md").exit_code == 0);
  unwire(fox, {owl});
  CHECK(project.read("OWL.md") == block);
  CHECK(inspect(site, fox).state == State::unwired);
  unwire(owl);
  CHECK(project.shell("ls -A").out == ".git\nOWL.md\n");
}

TEST_CASE_METHOD(Wiring, "a block is refreshed in the file that the agent reads", "[wiring]") {
  project.write("AGENTS.md", "a\n" + begin + "old\n" + end + "b\n");
  wire({agent("fox", R"(["FOX.md", "AGENTS.md"])")});
  CHECK(project.read("AGENTS.md") == "a\n" + block + "b\n");
  project.write("FOX.md", "mine\n");
  wire({agent("fox", R"(["FOX.md", "AGENTS.md"])")});
  CHECK(project.read("FOX.md") == "mine\n\n" + block);
}

TEST_CASE("damaged markers are refused and fenced ones are only text", "[wiring]") {
  CHECK_THROWS_WITH(with_block("a\n" + begin, ""), contains("line 2: openwolf's block never ends"));
  CHECK_THROWS_WITH(with_block(end + begin, ""), contains("ends before it begins"));
  CHECK_THROWS_WITH(without_block(block + block), contains("line 4: a marker"));
  CHECK_THROWS_WITH(with_block("a\n```sh\n", ""), contains("line 2: this code fence"));
  const std::string fenced = "````\n```\n" + begin + "````\n- ~~~\n  " + end + "  ~~~\n";
  CHECK(with_block(fenced, "Read the notes.") == fenced + "\n" + block);
}

TEST_CASE_METHOD(Wiring, "files that are not ours to write are refused", "[wiring]") {
  SECTION("a link out of the project") {
    project.shell("ln -s ../home .fox");
    CHECK_THROWS_WITH(wire({fox}), contains(".fox/local.json: it leads to"));
  }
  SECTION("a stranger's file under our name") {
    project.write(".fox/plugins/a.js", "theirs");
    CHECK_THROWS_WITH(wire({fox}), contains(".fox/plugins/a.js: "));
    unwire(fox);
    CHECK(project.read(".fox/plugins/a.js") == "theirs");
  }
  CHECK_FALSE(project.exists("AGENTS.md"));
}

TEST_CASE_METHOD(Wiring, "a plan is applied wholly or not at all", "[wiring][fault8]") {
  Plan plan = plan_wiring(site, {fox});
  SECTION("a file changed meanwhile") { project.write("AGENTS.md", "new"); }
  SECTION("the last write fails") {
    project.write("plain", "");
    plan.changes.push_back({project.path("plain/file"), std::nullopt, "x"});
  }
  const auto before = project.snapshot(project.scratch());
  CHECK_THROWS_AS(apply(site, plan), Error);
  CHECK(project.snapshot(project.scratch()) == before);
  CHECK_FALSE(project.exists(".fox"));
}

TEST_CASE_METHOD(Wiring, "a personal file is kept out of git", "[wiring][fault10]") {
  SECTION("below the top of the repository") {
    project.write("my [app]/a", "");
    site.root = project.path("my [app]");
    wire({fox});
    CHECK_THAT(untracked(), contains("a.js") && !contains("local.json"));
  }
  SECTION("in worktrees that share the list") {
    project.shell("git commit -q --allow-empty -m a && git worktree add -q ../tree");
    const Site tree{project.scratch() + "/tree", ".receipts", "x"};
    apply(tree, plan_wiring(tree, {fox}));
    wire({fox});
    unwire(fox);
    CHECK_THAT(untracked("../tree"), contains("a.js") && !contains("local.json"));
  }
  SECTION("unless git ignores it already") {
    project.write(".gitignore", "local.json\n");
    wire({fox});
    CHECK_THAT(project.read(".git/info/exclude"), !contains("local.json"));
  }
  SECTION("or there is no git") {
    project.remove(".git");
    wire({fox});
    CHECK_FALSE(project.exists(".git"));
  }
}

TEST_CASE_METHOD(Wiring, "inspection names what is missing or damaged", "[wiring][fault12]") {
  CHECK(inspect(site, fox).state == State::unwired);
  CHECK(inspect(site, fox).problems.empty());
  wire({fox});
  CHECK(inspect(site, fox).state == State::wired);
  project.write(".fox/local.json", "{}");
  CHECK(inspect(site, fox).state == State::partly);
  CHECK(inspect(site, fox).problems.at(0) == ".fox/local.json: openwolf's hooks are missing");
  project.remove(".fox/plugins");
  project.write(".fox/local.json", "{\n[");
  CHECK(inspect(site, fox).state == State::unwired);
  CHECK_THAT(inspect(site, fox).problems.at(0), contains(".fox/local.json: line 2: not valid"));
}
