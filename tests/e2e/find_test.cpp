#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

namespace wolf::test {
namespace {

using Strings = std::vector<std::string>;

const Project::Files shop = {
    {"shop/__init__.py", ""},
    {"shop/cart.py", "\"\"\"Holds what a customer picked.\"\"\"\n"
                     "from .money import add_tax\n\n"
                     "class Cart:\n    @property\n    def total(self):\n        return 1\n"},
    {"shop/money.py", "def add_tax(net):\n    return net * 1.2\n\ndef total():\n    return 0\n"},
    {"main.py", "import shop.cart\n"}};

Json find(const Project& project, Strings arguments) {
  arguments.insert(arguments.begin(), {"find", "--json"});
  return project.succeed(arguments).json();
}

Strings places(const Project& project, const Strings& arguments) {
  Strings found;
  for (const Json& hit : find(project, arguments)["hits"].items()) {
    found.push_back(hit["path"].string() + (hit.has("symbol")
                                                ? text::format(":{}-{}", hit["startLine"].integer(),
                                                               hit["endLine"].integer())
                                                : ""));
  }
  return found;
}

} // namespace

TEST_CASE("find ranks symbols then files then descriptions", "[symbols]") {
  const Project project(shop);
  project.init();

  CHECK(places(project, {"TOTAL"}) == Strings{"shop/money.py:4-5", "shop/cart.py:5-7"});
  CHECK(places(project, {"total", "--limit", "1"}) == Strings{"shop/money.py:4-5"});
  CHECK(places(project, {"Cart.total"}) == Strings{"shop/cart.py:5-7"});
  CHECK(places(project, {"cart"}) == Strings{"shop/cart.py:4-7", "shop/cart.py"});
  CHECK(places(project, {"Cart.total()"}) == Strings{"shop/cart.py:5-7"});
  CHECK(places(project, {"./main.py"}) == Strings{"main.py"});
  CHECK(places(project, {"customer"}) == Strings{"shop/cart.py"});
  for (const Strings& query : {Strings{"addTax"}, {"add_"}, {"d_ta"}, {"tax", "add"}}) {
    CHECK(places(project, query) == Strings{"shop/money.py:1-2"});
  }
  CHECK(places(project, {"%'\\"}).empty());
  CHECK(find(project, {"add_tax"})["hits"].at(0)["score"].number() == 108);
  CHECK(find(project, {"Cart::total"})["hits"].at(0)["container"].string() == "Cart");
  CHECK_THAT(project.succeed({"find", "add_tax", "--show"}).out,
             contains("█ shop/money.py:1-2  fn add_tax  ·  ~") &&
                 contains("def add_tax(net):\n    return net * 1.2\n"));
}

TEST_CASE("find lists a file's symbols and its importers", "[symbols]") {
  const Project project(shop);
  project.init();
  project.write("notes.xyz", "text\n");
  project.write("broken.py", "def fine():\n    pass\n\ndef (((\n");

  CHECK(places(project, {"--file", "shop/cart.py"}) ==
        Strings{"shop/cart.py:4-7", "shop/cart.py:5-7"});
  CHECK_THAT(project.run({"find", "--file", "cart.py"}, "", "shop").out, contains("Cart.total"));
  CHECK_THAT(find(project, {"--file", "notes.xyz"})["problem"].string(), contains("no grammar"));
  CHECK_THAT(project.succeed({"find", "--file", "broken.py"}).out,
             contains("fn fine") && contains("syntax error"));
  CHECK(places(project, {"--importers", "shop/money.py"}) == Strings{"shop/cart.py", "main.py"});
  for (const Strings& wrong :
       {Strings{"find"}, {"find", "--file", "gone.py"}, {"find", "a", "--limit", "0"}}) {
    CHECK(project.run(wrong).exit_code != 0);
  }
}

TEST_CASE("importers are found in every language", "[symbols]") {
  struct Case {
    std::string importer;
    std::string content;
    std::string imported;
  };
  const std::vector<Case> cases = {
      {"c/a.c", "#include <net/b.h>\n", "c/headers/net/b.h"},
      {"c/a.cpp", "#include \"b.hpp\"\n", "c/b.hpp"},
      {"js/a.js", "const b = require('./b');\n", "js/b/index.js"},
      {"ts/a.ts", "export * from './b.js';\n", "ts/b.ts"},
      {"ts/c.tsx", "import { D } from '@shop/ui';\n", "ui/src/index.tsx"},
      {"go/a.go", "package a\nimport \"example.com/m/db\"\n", "go/db/b.go"},
      {"rs/src/lib.rs", "mod b;\n", "rs/src/b.rs"},
      {"rs/tests/a.rs", "use my_crate::c::{Thing};\n", "rs/src/c.rs"},
      {"java/A.java", "import static com.x.B.run;\n", "java/com/x/B.java"},
      {"kt/A.kt", "import org.y.*\n", "kt/org/y/B.kt"},
      {"cs/A.cs", "using Shop.Models;\n", "cs/Shop/Models/B.cs"},
      {"rb/a.rb", "require_relative 'b'\n", "rb/b.rb"},
      {"php/a.php", "<?php\nuse App\\Models\\B;\n", "php/app/Models/B.php"},
      {"php/c.php", "<?php\nrequire __DIR__ . '/d.php';\n", "php/d.php"},
      {"Sources/App/a.swift", "import Kit\n", "Sources/Kit/b.swift"},
      {"sh/a.sh", "source \"$(dirname \"$0\")/b.sh\"\n", "sh/b.sh"}};
  const Project project(Project::Files{{"go/go.mod", "module example.com/m\r\n"},
                                       {"rs/Cargo.toml", "[package]\nname = \"my-crate\"\n"},
                                       {"ui/package.json", R"({"name": "@shop/ui"})"}});
  for (const auto& [importer, content, imported] : cases) {
    project.write(importer, content);
    project.write(imported, "");
  }
  project.init();

  for (const auto& [importer, content, imported] : cases) {
    CHECK(places(project, {"--importers", imported}) == Strings{importer});
  }
}

TEST_CASE("importers follow the aliases of a tsconfig as it changes", "[symbols]") {
  const Project project({{"tsconfig.base.json", R"({ // Shared.
    "compilerOptions": {"baseUrl": "web", /* "paths": {}, */
      "paths": {"@/*": ["none/*", "./src/*"], "@/ui/*": ["kit/*"], "db": ["src/db.ts"],},},})"},
                         {"web/src/db.ts", ""},
                         {"web/src/ui/button.ts", ""},
                         {"web/kit/button.ts", ""},
                         {"web/a.ts", "import '@/db'; import '@/ui/button';"},
                         {"web/b.ts", "import 'db';"},
                         {"web/c.ts", "import 'src/db'; import 'react';"}});
  project.init();

  CHECK(places(project, {"--importers", "web/src/db.ts"}) ==
        Strings{"web/a.ts", "web/b.ts", "web/c.ts"});
  CHECK(places(project, {"--importers", "web/kit/button.ts"}) == Strings{"web/a.ts"});
  CHECK(places(project, {"--importers", "web/src/ui/button.ts"}).empty());
  project.write("tsconfig.base.json", "{}");
  CHECK(places(project, {"--importers", "web/src/db.ts"}).empty());
}

TEST_CASE("importers say when a package needs no import", "[symbols]") {
  const Project project(Project::Files{{"a.go", "package a\n"}, {"a.py", ""}});
  project.init();

  CHECK_THAT(project.succeed({"find", "--importers", "a.go"}).out, contains("own package"));
  CHECK(project.succeed({"find", "--importers", "a.py"}).out == "No indexed file imports a.py.\n");
}

TEST_CASE("a looser hit does not hide a new symbol", "[symbols][fault22]") {
  const Project project(shop);
  project.init();
  project.write("new.py", "def tax(): pass\n");

  CHECK(places(project, {"tax"}) == Strings{"new.py:1-1", "shop/money.py:1-2"});
}

TEST_CASE("what init writes for an agent's servers is not indexed", "[symbols]") {
  const Project project(Project::Files{{".mcp.json", "{}"}, {"a.json", "{}"}});
  project.init();

  CHECK(places(project, {".json"}) == Strings{"a.json"});
}

TEST_CASE("a scan of several batches finds every symbol", "[symbols]") {
  const Project project;
  project.init();
  for (int number = 0; number < 450; ++number) {
    project.write(text::format("m{}.py", number), text::format("def job_{}(): pass\n", number));
  }

  CHECK(project.succeed({"scan", "--json"}).json()["symbols"]["parsed"].integer() == 450);
  CHECK(places(project, {"job", "--limit", "1000"}).size() == 450);
}

TEST_CASE("a hit has today's lines after an edit or a checkout or a deletion",
          "[symbols][fault22]") {
  const Project project(shop);
  project.init();
  const std::string commit = "git add '*.py' && git -c user.name=a -c user.email=a@b commit -qm x";
  REQUIRE(project.shell(commit + " && git branch before").exit_code == 0);

  project.write("shop/money.py", "\n\n" + shop.at("shop/money.py"));
  CHECK(places(project, {"add_tax"}) == Strings{"shop/money.py:3-4"});
  REQUIRE(project.shell("git mv shop/money.py shop/tax.py && " + commit).exit_code == 0);
  CHECK(places(project, {"total"}) == Strings{"shop/cart.py:5-7", "shop/tax.py:6-7"});
  REQUIRE(project.shell("git checkout -q before").exit_code == 0);
  CHECK(places(project, {"add_tax"}) == Strings{"shop/money.py:1-2"});
  project.remove("shop/money.py");
  CHECK(places(project, {"add_tax"}).empty());
  project.write("fresh.py", "def unheard_of():\n    pass\n");
  CHECK(places(project, {"unheard_of"}) == Strings{"fresh.py:1-2"});
  project.write(".wolfignore", "fresh.py\n");
  CHECK(places(project, {"unheard_of"}).empty());
}

TEST_CASE("a hooked write is found although the search has other hits", "[symbols]") {
  const Project project(shop);
  project.init();
  const Conversation agent(project);

  agent.write("order.py", "def total():\n    pass\n");
  agent.stop();

  CHECK_THAT(text::join(places(project, {"total"}), " "), contains("order.py:1-2"));
}

TEST_CASE("private text and secrets stay out of the index and the slices", "[symbols][privacy]") {
  const Project project(Project::Files{
      {"guide.md", "# Open\n<private>\n## Merger\nwith Initech\n</private>\nvisible\n"},
      {"a.py", "# Accounts\ndef logout(): pass\n# and back in\n"
               "def login():\n    password = \"hunter2-Xk29\"\n"},
      {".env.sh", "deploy() { true; }\n"}});
  project.init();

  CHECK(places(project, {"merger"}).empty());
  CHECK(project.wolf_files_holding("erger").empty());
  CHECK_THAT(project.succeed({"find", "open", "--show"}).out,
             contains("visible") && !contains("Initech"));
  CHECK_THAT(project.succeed({"find", "login", "--show"}).out,
             contains("a.py:4-5") && !contains("hunter2"));
  CHECK(places(project, {"deploy"}).empty());
  CHECK(project.run({"find", "--file", ".env.sh", "--show"}).exit_code != 0);
}

TEST_CASE("a rescan parses and writes only what changed", "[symbols]") {
  const Project project(shop);
  project.init();
  const auto parsed = [&] {
    return project.succeed({"scan", "--json"}).json()["symbols"]["parsed"];
  };
  const std::string stamps = "ls -i .wolf/anatomy-*.json";
  const std::string before = project.shell(stamps).out;

  CHECK(parsed().integer() == 0);
  CHECK(project.shell(stamps).out == before);
  project.write("main.py", "def run():\n    pass\n");
  CHECK(parsed().integer() == 1);

  const Json run =
      Json::parse(project.read(".wolf/anatomy-symbols.json"))["files"]["main.py"].at(0);
  CHECK(run["name"].string() == "run");
  CHECK(run["endLine"].integer() == 2);
  const Json graph = Json::parse(project.read(".wolf/anatomy-graph.json"));
  CHECK(graph["importance"]["shop/money.py"].number() == 1);
  CHECK(graph["pagerank"]["shop/money.py"].number() == 1);
}

TEST_CASE("find builds an index that is missing or damaged", "[symbols]") {
  const Project project(shop);
  CHECK(project.run({"find", "total", "--json"}).json()["error"].string() == "no-index");
  project.init();

  project.write(".wolf/state/symbols.db", std::string(5000, 'x'));
  CHECK(places(project, {"cart"}) == Strings{"shop/cart.py:4-7", "shop/cart.py"});
  project.remove(".wolf/state/anatomy.db");
  CHECK(places(project, {"cart"}) == Strings{"shop/cart.py:4-7", "shop/cart.py"});
}

TEST_CASE("a map keeps to its budget and puts its focus first", "[symbols]") {
  const Project project(shop);
  for (int number = 0; number < 60; ++number) {
    project.write(text::format("jobs/job{}.py", number),
                  text::format("def run_job_{}():\n    pass\n", number));
  }
  project.init();

  for (const int budget : {50, 77, 200, 600}) {
    const std::string map = project.succeed({"map", "--budget", std::to_string(budget)}).out;
    CHECK(text::estimate_tokens(map) <= budget);
    CHECK(text::estimate_tokens(map) > budget - 25);
    CHECK_THAT(map, contains("shop/money.py") && contains("fn add_tax 1-2"));
  }
  CHECK(project.succeed({"map", "--focus", "run_job_42"}).out.starts_with("jobs/job42.py"));
}

} // namespace wolf::test
