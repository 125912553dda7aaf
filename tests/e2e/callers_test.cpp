#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/tokens.hpp"

namespace wolf::test {
namespace {

using Strings = std::vector<std::string>;

const Project::Files till = {
    {"src/tax.ts", "export function addTax(net: number) {\n  return net * 1.2\n}\n"
                   "export function round(n: number) {\n  return n\n}\n"},
    {"src/cart.ts", "import { addTax, round } from './tax'\n"
                    "export class Cart {\n  total() {\n    return round(addTax(1))\n  }\n}\n"
                    "export class Gift extends Cart {}\n"},
    {"src/pay.ts", "import { Cart } from './cart'\nimport { addTax } from './tax'\n"
                   "export function pay(cart: Cart, loose: any) {\n  loose.total()\n"
                   "  cart.total()\n  return [1].map(addTax)\n}\n"},
    {"src/order.ts", "export class Order {\n  total() {}\n}\n"},
    {"test/pay.test.ts", "import { pay } from '../src/pay'\nit('pays', () => pay(a, b))\n"},
    {"views/cart.hbs", "{{ total }}\n"}};

struct Till {
  Till() {
    project.init();
    git("add . && git commit -qm start");
  }

  void git(const std::string& words) const {
    REQUIRE(
        project
            .shell("git config user.name a && git config user.email a@example.com && git " + words)
            .exit_code == 0);
  }

  Json ask(Strings arguments) const {
    arguments.emplace_back("--json");
    return project.succeed(arguments).json();
  }

  static Strings listed(const Json& items) {
    Strings found;
    for (const Json& item : items.items()) {
      found.push_back(text::format("{}:{} {}{}{}{}", item["path"].string(), item["line"].integer(),
                                   item["container"].string(),
                                   item["container"].string().empty() ? "" : ".",
                                   item["symbol"].string(), item["sure"] == false ? "?" : ""));
    }
    return found;
  }

  Strings hits(const Strings& arguments) const { return listed(ask(arguments)["hits"]); }

  Project project{till};
};

} // namespace

TEST_CASE_METHOD(Till, "callers takes a name, a method or a place, and lists sure hits first",
                 "[references]") {
  for (const char* target :
       {"Cart.total", "Cart::total", "Cart#total()", "Gift.total", "cart.Cart.total",
        "src/cart.ts:3", "src/cart.ts:4", "src/cart.ts:3-5"}) {
    INFO(target);
    CHECK(hits({"callers", target}) == Strings{"src/pay.ts:5 pay", "src/pay.ts:4 pay?"});
  }
  CHECK(listed(ask({"callers", "addTax"})["targets"]) == Strings{"src/tax.ts:1 addTax"});
  CHECK(project.succeed({"callers", "addTax", "--show"}).out ==
        "addTax (src/tax.ts:1): 1 sure call\n"
        "src/cart.ts:4  Cart.total  | return round(addTax(1))\n"
        "It is also named without a call in 1 place; `openwolf refs` lists all.\n");
  CHECK(hits({"callers", "addTax", "--depth", "3"}) ==
        Strings{"src/cart.ts:4 Cart.total", "src/pay.ts:5 pay", "test/pay.test.ts:2 ",
                "src/pay.ts:4 pay?"});
  CHECK(ask({"callers", "Cart.total", "--limit", "1"})["total"] == 2);
  CHECK_THAT(project.succeed({"callers", "Cart.total", "--limit", "1"}).out, contains("1 more"));
}

TEST_CASE_METHOD(Till, "an ambiguous name lists its definitions", "[references]") {
  CHECK(listed(ask({"callers", "total"})["targets"]) ==
        Strings{"src/cart.ts:3 Cart.total", "src/order.ts:2 Order.total"});
  CHECK_THAT(project.succeed({"callers", "total"}).out,
             contains("2 definitions") && contains("src/order.ts:2  Order.total") &&
                 contains("pay -> Cart.total"));
}

TEST_CASE_METHOD(Till, "refs lists every use, and callees every call", "[references]") {
  CHECK(hits({"refs", "addTax"}) ==
        Strings{"src/cart.ts:1 ", "src/cart.ts:4 Cart.total", "src/pay.ts:2 ", "src/pay.ts:6 pay"});
  project.write("src/sale.ts",
                "import { Cart } from './cart'\nclass Sale extends Cart {\n  total() {}\n}\n");
  CHECK(hits({"refs", "Cart.total"}) ==
        Strings{"src/pay.ts:5 pay", "src/sale.ts:3 Sale.total", "src/pay.ts:4 pay?"});
  CHECK(hits({"callees", "Cart.total"}) == Strings{"src/cart.ts:4 round", "src/cart.ts:4 addTax"});
  CHECK(listed(Json::array({ask({"callees", "pay"})["hits"].items()[0]["definition"]})) ==
        Strings{"src/cart.ts:3 Cart.total"});
}

TEST_CASE_METHOD(Till, "a search that finds nothing says where it did not look", "[references]") {
  const Run typo = project.run({"callers", "addTxa"});
  CHECK(typo.exit_code == 1);
  CHECK_THAT(typo.out + typo.err, contains("Did you mean addTax?") && contains(".hbs (1)"));
  CHECK_THAT(project.succeed({"find", "adTax"}).out,
             contains("Did you mean addTax?") && contains(".hbs (1)"));
  CHECK_THAT(project.succeed({"callers", "Gift"}).out,
             contains("no call found") && contains(".hbs (1)"));
  CHECK_THAT(project.succeed({"find", "--importers", "src/order.ts"}).out,
             contains("No indexed file") && contains(".hbs (1)"));
  CHECK_THAT(project.run({"callers", "src/pay.ts:1"}).err,
             contains("src/pay.ts:1 is in no definition"));
  CHECK_THAT(project.run({"callers", "src/none.ts:1"}).err, contains("src/none.ts is not a file"));
  CHECK_THAT(project.run({"callers", "pay", "--depth", "0"}).err, contains("--depth"));
}

TEST_CASE_METHOD(Till, "answers follow an edit and a checkout that no hook saw", "[references]") {
  git("checkout -qb side");
  project.write("src/new/more.ts",
                "import { pay } from '../pay'\nexport function round() { pay() }\n");
  CHECK(hits({"callers", "pay"}) == Strings{"src/new/more.ts:2 round", "test/pay.test.ts:2 "});
  git("add . && git commit -qm more && git checkout -q -");
  CHECK(hits({"callers", "pay"}) == Strings{"test/pay.test.ts:2 "});
  CHECK(ask({"find", "round"})["hits"].size() == 1);
  git("checkout -q side");
  CHECK(ask({"find", "round"})["hits"].size() == 2);
  project.write("src/order.ts", "export class Order {}\n");
  CHECK(hits({"callers", "pay"}).size() == 2);
  CHECK(ask({"scan"})["symbols"]["parsed"] == 0);
}

TEST_CASE_METHOD(Till, "line ends and a byte order mark change no hit", "[references]") {
  const Strings before = hits({"refs", "addTax"});
  for (const auto& [path, content] : till) {
    project.write(path, "\xEF\xBB\xBF" + text::replace_all(content, "\n", "\r\n"));
  }
  CHECK(hits({"refs", "addTax"}) == before);
}

TEST_CASE_METHOD(Till, "no secret is stored with the references or shown with a call",
                 "[references]") {
  const std::string token = "ghp_" + std::string("a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8");
  project.write("src/keys.ts", "import { round } from './tax'\nround(1, '" + token +
                                   "')\nconst all = { " + token + ": 1 }\n");
  project.write("run.sh", "mysql --password correcthorsebattery\n");
  CHECK_THAT(project.succeed({"callers", "round", "--show"}).out,
             contains("src/keys.ts:2") && !contains(token));
  CHECK(project.wolf_files_holding(token).empty());
  CHECK(project.wolf_files_holding("correcthorsebattery").empty());
}

TEST_CASE_METHOD(Till, "find takes several names, and adds their callers", "[references]") {
  for (const Strings& query : {Strings{"find", "addTax,Order"}, {"find", "addTax", "Order"}}) {
    CHECK_THAT(project.succeed(query).out,
               contains("src/tax.ts:1-3") && contains("src/order.ts:1-3"));
  }
  CHECK_THAT(project.succeed({"find", "addTax, nothing"}).out,
             contains("src/tax.ts:1-3") && contains("matches \"nothing\""));
  CHECK_THAT(project.succeed({"find", "addTax", "--show", "--callers"}).out,
             contains("net * 1.2") && contains("src/cart.ts:4  Cart.total"));
  CHECK(listed(ask({"find", "round", "--callers"})["hits"].items()[0]["callers"]) ==
        Strings{"src/cart.ts:4 Cart.total"});
}

TEST_CASE_METHOD(Till, "impact follows a change to the tests that reach it", "[references]") {
  CHECK(project.succeed({"impact"}).out == "No indexed file has changed.\n");
  project.write("src/tax.ts",
                text::replace_all(till.at("src/tax.ts"), "return n\n", "return n | 0\n"));
  project.write("views/cart.hbs", "\n");
  const Json changed = ask({"impact", "--diff"});
  CHECK(listed(changed["changed"]) == Strings{"src/tax.ts:4 round"});
  CHECK(listed(changed["reached"]) == Strings{"src/cart.ts:4 Cart.total", "src/pay.ts:5 pay"});
  CHECK(listed(changed["tests"]) == Strings{"test/pay.test.ts:2 "});
  CHECK(changed["not_followed"].strings() == Strings{"views/cart.hbs"});
  git("commit -qam more");
  CHECK(ask({"impact", "--diff", "HEAD~1"}) == changed);
  CHECK(listed(ask({"impact", "src/pay.ts"})["tests"]) == Strings{"test/pay.test.ts:2 "});
  CHECK_THAT(project.run({"impact", "--diff", "nowhere"}).err,
             contains("git knows no commit 'nowhere'"));
}

TEST_CASE_METHOD(Till, "impact names what used a removed definition or file", "[references]") {
  project.write("src/tax.ts", text::replace_all(till.at("src/tax.ts"), "round", "floor"));
  CHECK_THAT(project.succeed({"impact"}).out,
             contains("round (removed)") && contains("src/cart.ts:4  Cart.total"));
  git("checkout -q . && git rm -q src/pay.ts");
  CHECK_THAT(project.succeed({"impact"}).out,
             contains("pay (removed)") && contains("test/pay.test.ts"));
}

TEST_CASE_METHOD(Till, "impact keeps to its budget, and to every section", "[references]") {
  for (int index = 0; index < 200; ++index) {
    project.write(text::format("src/user{}.ts", index),
                  "import { addTax } from './tax'\nexport function use() { addTax(1) }\n");
  }
  const std::string out = project.succeed({"impact", "src/tax.ts", "--budget", "150"}).out;
  CHECK(text::estimate_tokens(out) <= 150);
  CHECK_THAT(out,
             contains("Reached from (202)") && contains(" more\n") && contains("test/pay.test.ts"));
}

TEST_CASE_METHOD(Till, "an agent is told once of the uses that its rename left behind",
                 "[references]") {
  const Conversation agent(project);
  CHECK(agent.edit("src/tax.ts", "function addTax(", "function withTax(").silent());
  if (GENERATE(false, true)) {
    project.succeed({"find", "withTax"}); // The index has moved on by the end of the turn.
  }
  agent.edit("src/pay.ts", "import { addTax }", "import { withTax as addTax }");
  CHECK_THAT(agent.stop().denial,
             contains("`addTax` is gone from src/tax.ts, but still used in src/cart.ts:4."));
  CHECK(agent.stop().silent());
}

TEST_CASE_METHOD(Till, "an agent is not told of a removal that breaks nothing for sure",
                 "[references]") {
  const Conversation agent(project);
  SECTION("only a receiver of unknown type may use it") {
    agent.edit("src/order.ts", "  total() {}\n", "");
  }
  SECTION("it has moved, and is exported again") {
    agent.write("src/pay2.ts", till.at("src/pay.ts"));
    agent.write("src/pay.ts", "export * from './pay2'\n");
  }
  SECTION("the user has mended the last use") {
    agent.edit("src/pay.ts", "function pay(", "function settle(");
    project.write("test/pay.test.ts", "\n");
  }
  SECTION("it is switched off") {
    project.succeed({"config", "set", "anatomy.tell_of_broken_uses", "false"});
    agent.edit("src/pay.ts", "function pay(", "function settle(");
  }
  CHECK(agent.stop().silent());
}

TEST_CASE("a removal is followed in every language that has a reader", "[references]") {
  const auto [defining, definition, using_file, use] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"a.py", "def gone():\n    pass\n", "b.py", "from a import gone\ngone()\n"},
          {"a.go", "package a\nfunc gone() {}\n", "b.go", "package a\nfunc b() { gone() }\n"},
          {"A.java", "class A {\n  static void gone() {\n  }\n}\n", "B.java",
           "class B {\n  void b() { A.gone(); }\n}\n"},
          {"A.cs", "class A {\n  static void gone() {\n  }\n}\n", "B.cs",
           "class B {\n  void b() { A.gone(); }\n}\n"},
          {"a.rs", "pub fn gone() {}\n", "main.rs", "mod a;\nfn main() { a::gone() }\n"},
          {"a.c", "void gone(void) {\n}\n", "b.c", "void gone(void);\nvoid b(void) { gone(); }\n"},
      }));
  const Project project({{defining, definition}, {using_file, use}});
  project.init();
  const Conversation agent(project);
  agent.write(defining, text::replace_all(definition, "gone", "here"));
  CHECK_THAT(agent.stop().denial, contains("still used in " + using_file + ":2"));
}

TEST_CASE("a removal is no news where the name means something else, or is still supplied",
          "[references]") {
  const auto [path, before, after, other, use] =
      GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
          {"a.hpp", "struct F { void close() {} };", "struct F { void shut() {} };", "b.cpp",
           "void u() { close(1); }"},
          {"a.c", "static int close(int s) {}", "static int shut(int s) {}", "b.c",
           "void u() { close(1); }"},
          {"a.c", "char *strdup(char *s) {}", "int k;", "b.c",
           "#include <string.h>\nvoid u() { strdup(0); }"},
          {"A.cs", "namespace P;\nclass Task {}", "namespace P;\nclass Job {}", "B.cs",
           "namespace Q;\nclass B { void F() { Task.Delay(1); } }"},
          {"a.go", "package x\nfunc min() {}", "package x", "b.go",
           "package x\nfunc u() { min(1, 2) }"},
          {"A.java", "class A { String toString() {} }", "class A {}", "B.java",
           "class B { void f(A a) { a.toString(); } }"},
          {"A.java", "class A { int getX() {} }", "import lombok.Getter;\n@Getter class A {}",
           "B.java", "class B { void f(A a) { a.getX(); } }"},
          {"a.py", "def f(): pass", "def __getattr__(name): pass", "b.py", "from a import f\nf()"},
      }));
  const Project project({{path, before + "\n"}, {other, use + "\n"}});
  project.init();
  const Conversation agent(project);
  agent.write(path, after + "\n");
  INFO(before);
  CHECK(agent.stop().silent());
}

TEST_CASE("impact finds the test of every kind of change", "[references]") {
  const std::string python_test = "from a import f\nf()";
  const auto [path, before, after, test, use] =
      GENERATE_COPY(table<std::string, std::string, std::string, std::string, std::string>({
          {"a.py", "def f():\n  a()\n  b()\n\ndef g(): pass", "def f():\n  a()\n\ndef g(): pass",
           "test_a.py", python_test},
          {"a.py", "@cache\ndef f(): pass", "def f(): pass", "test_a.py", python_test},
          {"a.py", "import x as y\ndef f(): y.z()", "import q as y\ndef f(): y.z()", "test_a.py",
           python_test},
          {"a.py", "def g(): pass\ndef f(): g()", "def f(): g()", "test_a.py", python_test},
          {"a.py", "class f:\n  def __eq__(a, b):\n    pass",
           "class f:\n  def __eq__(a, b):\n    1", "test_a.py", python_test},
          {"a.rb", "def f\nend", "def g\nend", "a_spec.rb", "f()"},
          {"A.vue", "<template>a</template>", "<template>b</template>", "A.test.js",
           "import A from './A.vue'"},
          {"a.rs", "pub fn f() {}", "pub fn f() { 1; }", "lib.rs",
           "mod a;\n#[test]\nfn checks() { a::f() }"},
      }));
  const Project project({{path, before + "\n"}, {test, use + "\n"}});
  project.init();
  REQUIRE(project.shell("git add . && git -c user.name=a -c user.email=a@example.com commit -qm a")
              .exit_code == 0);
  project.write(path, after + "\n");
  INFO(before);
  CHECK_THAT(project.succeed({"impact"}).out, contains("Tests (1):\n  " + test));
}

} // namespace wolf::test
