#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using namespace wolf::test;

namespace {

const Project::Files generated_tree = {
    {".wolf/cerebrum.md", "## Do-Not-Repeat\n- Edit the schema instead.\n  protect: `src/gen/**`\n"
                          "- Let the installer do it. protect: `*.lock`\n"},
    {".gitignore", "node_modules\n"},
    {"src/gen/api.js", "old\n"},
    {"src/app.js", "old\n"},
    {"web/yarn.lock", "old\n"},
    {"template/src/gen/new.js", "new\n"},
    {"node_modules/left-pad/yarn.lock", "old\n"}};

} // namespace

TEST_CASE("a protected file is not written by a tool", "[cerebrum]") {
  const Project project(generated_tree);
  const Conversation agent(project);

  CHECK_THAT(agent.edit("src/gen/api.js", "old", "new").denial,
             contains("Changing src/gen/api.js is forbidden by project rule c-") &&
                 contains("Edit the schema instead."));
  CHECK(agent.write("src/gen/more.js", "").denied());
  CHECK_FALSE(agent.read("src/gen/api.js").denied());
  CHECK_FALSE(agent.edit("src/app.js", "old", "new").denied());
  CHECK(project.read("src/gen/api.js") == "old\n");

  project.succeed({"config", "set", "cerebrum.enforce", "false"});
  CHECK_FALSE(agent.write("src/gen/api.js", "").denied());
  CHECK_FALSE(agent.shell("rm src/gen/api.js").denied());
}

TEST_CASE("a patch neither moves nor deletes a protected file", "[cerebrum]") {
  const Project project(generated_tree);
  for (const std::string change :
       {"Delete File: src/gen/api.js\n",
        "Update File: src/gen/api.js\n*** Move to: src/api.js\n@@\n-old\n+new\n"}) {
    const Json patch =
        Json::object({{"command", "*** Begin Patch\n*** " + change + "*** End Patch"}});
    const Json payload = Conversation(project).tool_payload("PreToolUse", "apply_patch", patch);
    CHECK_THAT(project.run({"hook", "codex"}, payload.dump()).out,
               contains("Changing src/gen/api.js is forbidden"));
  }
}

TEST_CASE("a shell command that names a protected file does not change it", "[cerebrum]") {
  const Project project(generated_tree);
  const Conversation agent(project);
  project.shell("ln -s src/gen/api.js link.js");

  for (const char* command : {
           "sed -i 's/old/new/' src/gen/api.js",
           "sed -Ei.bak -e s/a/b/ src/app.js src/gen/api.js",
           "perl -pi -e 's/a/b/' web/yarn.lock",
           "node make.js 2> src/gen/errors.txt",
           "> src/gen/api.js",
           "(date) >> \"$PWD/src/gen/api.js\"",
           "date | sudo tee -a src/gen/api.js",
           "date > link.js",
           "mv src/gen/api.js /tmp",
           "mv src/app.js src/gen",
           "mv src source",
           "cp src/app.js src/gen/api.js",
           "cp -r template/. .",
           "rm src/gen/api.js",
           "git rm -r --cached src/gen",
           "git -C src mv gen/api.js api.js",
           "git checkout other -- web/yarn.lock",
           "rm -rf src",
           "rm -Rf web",
           "rm -rf ../project",
           "cd src && cd gen && rm api.js",
           "cd \"$(git rev-parse --show-toplevel)/web\"; truncate -s 0 yarn.lock",
           "sed -i s/a/b/ src/*/*.js",
           "rm src/{app.js,gen/api.js}",
           "for f in web/*; do sed -i s/a/b/ \"$f\"; done",
           "bash -c 'rm web/yarn.lock'",
           "find . -name '*.js' -exec sed -i s/a/b/ {} +",
           "npx prettier --write src/gen/api.js",
           R"py(python3 -c "open('web/yarn.lock', 'w').write('')")py",
           "python3 - <<'E'\np = 'src/gen/api.js'\ns = open(p).read()\nopen(p, 'w').write(s)\nE",
           "cd src && python <<E\np = pathlib.Path('gen/api.js')\np.write_text('')\nE",
           R"(python3 -c 'import os; os.remove("web/yarn.lock")')",
           R"js(node -e "require('fs').writeFileSync('web/yarn.lock', '')")js",
           "ruff format src/gen",
           "gzip web/yarn.lock",
           "git checkout HEAD~3 web/yarn.lock",
           "git checkout origin/main src/gen",
           "find src -name '*.js' -print0 | xargs -0 sed -i s/a/b/",
           "find web -type f | xargs -I{} rm {}",
           "echo web/yarn.lock | xargs rm",
       }) {
    INFO(command);
    CHECK_THAT(agent.shell(command).denial, contains("is forbidden by project rule"));
  }
  CHECK(text::split(agent.shell("echo x > src/gen/api.js").denial, '\n').size() == 1);
}

TEST_CASE("a shell command may read a protected file, and change its neighbours", "[cerebrum]") {
  const Project project(generated_tree);
  const Conversation agent(project);
  project.shell("ln -s src/gen/api.js link.js");

  for (const char* command : {
           "sed -n 1,5p src/gen/api.js > /tmp/part.js",
           "grep -o old src/gen/api.js 2>&1 | tee found.txt",
           "cp src/gen/api.js src/copy.js",
           "cp -r src /tmp/backup",
           "git add src/gen && git diff web/yarn.lock",
           "git checkout -- src/gen/api.js",
           "echo 'rm src/gen/api.js'",
           "cat <<EOF\nrm -rf src\nEOF",
           "sed -i 's/x/yarn.lock/' src/*.js",
           "rm -rf node_modules link.js",
           "rm src/* .git/index.lock",
           "(cd /tmp && rm -rf src); (cd src/gen; ls); rm api.js",
           "cd $(mktemp -d) && rm -rf src $OTHER/yarn.lock",
           "find . -name '*.pyc' -delete",
           "docker compose exec web rm -rf src",
           "npx prettier --check src/gen/api.js",
           R"py(python3 -c "open('copy', 'w').write(open('web/yarn.lock').read())")py",
           "python3 - <<'E'\np = 'web/yarn.lock'\np = p + '.bak'\nopen(p, 'w')\nE",
           "python3 - <<'E'\n# open('a.lock', 'w')\nprint(\"open('a.lock', 'w')\")\nE",
           "python3 -c \"open('\"; node -e '`'; python -c 'p = Path'",
           "ruff format --check src/gen; gzip -c web/yarn.lock",
           "git checkout src/app.js web/yarn.lock; git checkout HEAD src/gen",
           "find src -name '*.js' | grep -v gen | xargs -I{} sed -i s/a/b/ {}",
           "find src -name '*.js' | xargs grep -l old; echo src/app.js | xargs -I{} rm {}",
           "find src/gen -type f | xargs cp -t /tmp",
       }) {
    INFO(command);
    CHECK(agent.shell(command).denial.empty());
  }
}

TEST_CASE("the notes are protected only by a rule that names them", "[cerebrum]") {
  const Project project;
  project.init();
  const Conversation agent(project);
  project.succeed({"remember", "Ask first.", "--protect", "*.md"});
  CHECK(agent.write("README.md", "x").denied());
  CHECK_FALSE(agent.write(".wolf/STATUS.md", "x").denied());

  project.succeed({"remember", "Mine.", "--protect", ".wolf/identity.md"});
  CHECK(agent.write(".wolf/identity.md", "x").denied());
}

TEST_CASE("a note for a folder or a kind of file comes with the first such file", "[cerebrum]") {
  const Project project(
      Project::Files{{"ui/a.vue", "a\n"}, {"ui/b.vue", "b\n"}, {"db/c.sql", "c\n"}});
  project.init();
  const Json added =
      project.succeed({"remember", "Use script setup.", "--in", "*.vue", "--json"}).json();
  project.succeed({"remember", "Only add.", "--in", "db", "--section", "preferences"});
  const Conversation agent(project);

  CHECK(added["section"] == "learnings");
  CHECK(added["files_in_scope"] == 2);
  CHECK_THAT(project.read(".wolf/cerebrum.md"), contains("Use script setup.\n  in: `*.vue`\n"));
  CHECK_THAT(agent.read("ui/a.vue").notes, contains("Project note on *.vue") &&
                                               contains("Use script setup.") &&
                                               !contains("Only add."));
  CHECK_THAT(agent.read("ui/b.vue").notes, !contains("Use script setup."));
  CHECK_THAT(agent.write("db/new.sql", "d\n").notes, contains("Only add."));
  CHECK_THAT(project.run({"status"}).out,
             contains("0 rules (0 enforced), 2 other notes") && !contains("cerebrum.md:"));
}

TEST_CASE("after, run and protect are still English in a note", "[cerebrum]") {
  const Project project(Project::Files{
      {".wolf/cerebrum.md", "## Do-Not-Repeat\n- Before: `a.js`. After: `b.js`. Run: `make`.\n"
                            "- Build first.\n  run: `make`\n- It broke. In: `old.js`\n"
                            "- No eval.\n  After: `JSON.parse(x)`\n  forbid: `eval(`\n"}});
  const Json rules = project.succeed({"rules", "--json"}).json();

  CHECK(rules.at(0)["text"] == "Before: `a.js`. After: `b.js`. Run: `make`.");
  CHECK(rules.at(1)["text"] == "Build first. run: `make`");
  CHECK(rules.at(2)["text"] == "It broke. In: `old.js`");
  CHECK(rules.at(3)["text"] == "No eval. After: `JSON.parse(x)`");
  CHECK(rules.at(3)["checks"].size() == 1);
  CHECK(project.succeed({"remember", "Run: `make`", "--json"}).json()["text"] == "Run: `make`");
}
