// The forms of code that people really write.
#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/generate.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::test {
namespace {

// "PATH:LINE" of each hit, or just its path.
std::string hits_of(const Project& project, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"find", "--json"});
  std::vector<std::string> found;
  for (const Json& hit : project.succeed(arguments).json()["hits"].items()) {
    found.push_back(hit["path"].string() +
                    (hit.has("symbol") ? text::format(":{}", hit["startLine"].integer()) : ""));
  }
  return text::join(found, " ");
}

} // namespace

TEST_CASE("importers include components and the users of a package's exports", "[symbols]") {
  const Project project(Project::Files{
      {"web/helper.ts", "export function price() {}\n"},
      {"web/Cart.vue", "<script setup>\nimport { price } from './helper'\n</script>\n"},
      {"web/page.astro", "---\nimport Cart from './Cart.vue'\nimport '@shop/kit/tax'\n---\n"},
      {"kit/package.json", R"({"name": "@shop/kit", "exports": {"./tax": "./dist/vat.js"}})"},
      {"kit/src/vat.ts", ""},
      {"model.py", ""},
      {"train.ipynb", R"({"cells": [{"cell_type": "code", "source": "import model"}]})"}});
  project.init();

  CHECK(hits_of(project, {"--importers", "web/helper.ts"}) == "web/Cart.vue web/page.astro");
  CHECK(hits_of(project, {"--importers", "kit/src/vat.ts"}) == "web/page.astro");
  CHECK(hits_of(project, {"--importers", "model.py"}) == "train.ipynb");
}

TEST_CASE("definitions are found in every form, and a map keeps to the main ones", "[symbols]") {
  const Project project(Project::Files{
      {"a.js", "exports.create = wrap(async () => {});\n"},
      {"b.ts", "export const useShop = defineStore('x', {\n  actions: {\n    checkout() {},\n  },\n"
               "});\nexport let basket = [];\n"},
      {"c.jsx", "function Page() {\n  const onSave = () => {};\n}\n"},
      {"d.py", "current_app = LocalProxy(find)\n"},
      {"e.svelte", "<p>{n}</p>\n<script>\n  function increment() {}\n</script>\n"}});
  project.init();

  CHECK(hits_of(project, {"create"}) == "a.js:1");
  CHECK(hits_of(project, {"checkout"}) == "b.ts:3");
  CHECK(hits_of(project, {"useShop.checkout"}) == "b.ts:3");
  CHECK(hits_of(project, {"basket"}) == "b.ts:6");
  CHECK(hits_of(project, {"Page.onSave"}) == "c.jsx:2");
  CHECK(hits_of(project, {"current_app"}) == "d.py:1");
  CHECK(hits_of(project, {"increment"}) == "e.svelte:3");
  CHECK_THAT(project.succeed({"map"}).out, contains("fn Page") && !contains("onSave") &&
                                               !contains("checkout") && !contains("current_app"));
}

TEST_CASE("a notebook shows its code, without its outputs, prose or secrets",
          "[symbols][privacy]") {
  const std::string pretty = R"({"cells": [
 {"cell_type": "markdown", "source": ["<private>def merger(): pass</private>"]},
 {"cell_type": "code", "outputs": [{"text": "plum"}], "source": [
  "def login(user):\n",
  "    password = \"hunter2-Xk29\"\n",
  "    return \"ok\""]}]})";
  const Project project(Project::Files{
      {"a.ipynb", pretty},
      {"b.ipynb", text::replace_all(text::replace_all(pretty, "\n", ""), "login", "logout")},
      {"r.ipynb", R"({"cells": [], "metadata": {"language_info": {"name": "R"}}})"},
      {"cut.ipynb", R"({"cells": [)"}});
  project.init();

  CHECK(hits_of(project, {"login"}) == "a.ipynb:4");
  CHECK(hits_of(project, {"logout"}) == "b.ipynb:1");
  CHECK(hits_of(project, {"merger"}).empty());
  for (const char* name : {"login", "logout"}) {
    CHECK_THAT(project.succeed({"find", name, "--show"}).out,
               contains("(user):\n    password = ") && contains("\n    return \"ok\"\n") &&
                   !contains("hunter2") && !contains("plum") && !contains("merger"));
  }
  CHECK_THAT(project.succeed({"find", "--file", "r.ipynb"}).out,
             contains("only notebooks in Python"));
  CHECK_THAT(project.succeed({"find", "--file", "cut.ipynb"}).out, contains("not valid JSON"));
}

TEST_CASE("an inherited method is found in the base that has it", "[symbols]") {
  const Project project(Project::Files{
      {"web/__init__.py", "from .scaffold import Scaffold\n"},
      {"web/scaffold.py", "class Scaffold:\n    def route(self): pass\n    def run(self): pass\n"},
      {"other.py", "class Scaffold:\n    def route(self): pass\n"},
      {"app.py", "from web import Scaffold\nclass App(Scaffold[int]): pass\n"
                 "class Runner(Scaffold):\n    def run(self): pass\n"
                 "class Flask(App, Runner, metaclass=M): pass\n"},
      {"stranger.py", "from library import Scaffold\nclass Stranger(Scaffold): pass\n"},
      {"loop.py", "class A(B): pass\nclass B(A): pass\n"}});
  project.init();

  CHECK(hits_of(project, {"Flask.route"}) == "web/scaffold.py:2");
  CHECK_THAT(project.succeed({"find", "Flask.route"}).out,
             contains("Scaffold.route, inherited by Flask"));
  CHECK(hits_of(project, {"Flask.run"}) == "app.py:4");
  CHECK(hits_of(project, {"Stranger.route"}).empty());
  CHECK(hits_of(project, {"A.route"}).empty());
  project.write("app.py", "class Flask:\n    def route(self): pass\n");
  CHECK(hits_of(project, {"Flask.route"}) == "app.py:2");
}

TEST_CASE("every language with inheritance finds an inherited method", "[symbols]") {
  const Project::Files files = {
      {"a.js", "class B { m() {} }\nclass js extends B {}\n"},
      {"a.ts", "class B<T> { m() {} }\nclass ts extends B<string> implements I {}\n"},
      {"a.java", "class B { void m() {} }\nclass java extends B {}\n"},
      {"a.cs", "class B { void m() {} }\nclass cs : B {}\n"},
      {"a.cpp", "struct B { void m() {} };\nclass cpp : public B {};\n"},
      {"a.kt", "open class B { fun m() {} }\nclass kt : B()\n"},
      {"a.swift", "class B { func m() {} }\nclass swift: B {}\n"},
      {"a.php", "<?php trait B { function m() {} }\nclass php { use B; }\n"},
      {"a.rb", "class B; def m; end; end\nclass Rb < B; end\n"},
      {"a.go", "package a; func (b B) m() {}\ntype B struct{}\ntype Go struct { *B }\n"}};
  const Project project(files);
  project.init();

  for (const auto& [path, content] : files) {
    CHECK(hits_of(project, {path.substr(path.rfind('.') + 1) + ".m"}) == path + ":1");
  }
}

TEST_CASE("an implementation ranks above inner functions and signatures", "[symbols]") {
  const Project project(Project::Files{
      {"a.ts", "export interface Shape {\n  pick(): void;\n}\n"},
      {"b.ts", "import './a';\nfunction test() {\n  const pick = () => 'a stand-in';\n}\n"},
      {"c.ts", "import './b';\nfunction pick(a: string): void;\nfunction pick(a: unknown) {}\n"}});
  project.init();

  CHECK(hits_of(project, {"pick"}) == "c.ts:3 b.ts:3 a.ts:2 c.ts:2");
  CHECK(hits_of(project, {"--file", "c.ts"}) == "c.ts:2 c.ts:3");
  CHECK_THAT(project.succeed({"find", "pick", "--show"}).out,
             contains("a: unknown") && !contains("stand-in"));
}

TEST_CASE("an outline leaves out what is minor, and says what it does not cover", "[outline]") {
  const std::string filler = repeated("  order.total += order.fee * rebate(order, 12);\n", 600);
  const std::string script = "let counter = 0;\nfunction first() {\n  function nested() {}\n" +
                             filler + "}\nfunction second() {\n" + filler + "}\n";
  const std::string cell = repeated(R"("    order.total += order.fee * rebate(order, 12)\n",)"
                                    "\n",
                                    600);
  const Project project(
      Project::Files{{"Big.vue", "<script>\n" + script + "</script>\n<template><p/></template>\n"},
                     {"big.ipynb", R"({"cells": [{"cell_type": "code", "source": ["def a():\n",)" +
                                       cell + R"("def b():\n",)" + cell + R"(""]}]})"}});
  project.init();
  const Conversation agent(project);

  CHECK_THAT(agent.read("Big.vue").denial, contains("3-605 first") && contains("markup") &&
                                               !contains("nested") && !contains("counter"));
  CHECK(hits_of(project, {"--file", "big.ipynb"}) == "big.ipynb:1 big.ipynb:601");
  CHECK_FALSE(agent.read("big.ipynb").denied());
}

TEST_CASE("a description names the most used exports first", "[anatomy]") {
  const std::string money = "export const minor = 1;\nexport type Rate = number;\n" +
                            repeated("step(\"this line is only here to fill the file\");\n", 300) +
                            "export function total() {}\n";
  const Project project(Project::Files{
      {"money.ts", money},
      {"a.ts", "import {\n  total as sum,\n  type Rate,\n} from './money';\n"},
      {"b.vue", "<script>\n  import { total } from './money'\n</script>\n"},
      {"row.tsx", "export const width = 1;\nfunction Line() {}\nexport default Line;\n"}});
  project.init();
  const auto note = [&] { return project.read(".wolf/anatomy.md"); };
  CHECK_THAT(note(), contains("Exports total, Rate, minor") && contains("Exports Line, width"));

  const Conversation agent(project);
  agent.write("money.ts", "export const fresh = 1;\n" + money);
  agent.stop();
  CHECK_THAT(note(), contains("Exports total, Rate, minor, fresh"));

  project.write("a.ts", "import { minor } from './money';\n");
  project.write("b.vue", "");
  project.succeed({"scan"});
  CHECK_THAT(note(), contains("Exports minor, fresh, Rate, total"));
  project.remove(".wolf/state/anatomy.db");
  project.succeed({"scan", "--check"});
}

} // namespace wolf::test
