#include "support/catch.hpp"
#include "support/conversation.hpp"

using namespace wolf;
using namespace wolf::test;
using Catch::Contains;

namespace {

struct Shop {
  Shop() { project.init(); }
  void rule(const std::string& text) const {
    project.succeed({"remember", text, "--section", "do-not-repeat"});
  }

  Project project{
      Project::Files{{"pay.js", "export function chargeCard(card) {}\nexport function update() {}\n"
                                "export function total() {}\nexport class GitHub {}\n"},
                     {"cart.py", "class Cart:\n    def total(self):\n        pass\n"},
                     {"shop.js", "import { chargeCard } from './pay.js';\nchargeCard(1);\n"}}};
  Conversation session{project};
};

} // namespace

TEST_CASE_METHOD(Shop, "a rule that names a symbol comes up once with the file that defines it",
                 "[symbol_rules]") {
  rule("chargeCard takes whole cents.");
  CHECK_THAT(session.read("shop.js").notes, !Contains("whole cents"));
  CHECK_THAT(session.read("pay.js").notes, Contains("chargeCard in pay.js") && Contains("cents"));
  CHECK_THAT(session.read("pay.js").notes, !Contains("whole cents"));
  CHECK_THAT(Conversation(project, "other").edit("pay.js", "(card)", "(card, sum)").notes,
             Contains("whole cents"));
}

TEST_CASE_METHOD(Shop, "a rule follows its symbol to another file", "[symbol_rules]") {
  rule("chargeCard takes whole cents.");
  CHECK_THAT(session.read("shop.js").notes, !Contains("whole cents"));
  project.write("shop.js", "function chargeCard() {}\n");
  CHECK_THAT(session.read("shop.js").notes, Contains("whole cents"));
}

TEST_CASE_METHOD(Shop, "a method is known by its class", "[symbol_rules]") {
  rule(GENERATE("Cart.total leaves out tax.", "`Cart::total()` leaves out tax.",
                "A `Cart` leaves out tax."));
  CHECK_THAT(session.read("pay.js").notes, !Contains("tax"));
  CHECK_THAT(session.read("cart.py").notes, Contains("leaves out tax"));
}

TEST_CASE_METHOD(Shop, "a name may have a sigil or letters beyond ASCII", "[symbol_rules]") {
  const auto [path, source, name] = GENERATE(table<std::string, std::string, std::string>({
      {"a.py", "def größe_messen(): pass", "`größe_messen`"},
      {"a.rb", "def valid_now?; end", "`valid_now?`"},
      {"a.js", "function $fetchAll() {}", "`$fetchAll`"},
      {"a.js", "class A { #countAll() {} }", "`#countAll`"},
      {"a.js", "function fetchAll() {}", "“fetchAll”"},
  }));
  project.write(path, source);
  rule(name + " is slow.");
  CHECK_THAT(session.read(path).notes, Contains("is slow"));
}

TEST_CASE_METHOD(Shop, "everyday words name no symbol", "[symbol_rules]") {
  rule("Always update the total before a push to GitHub.");
  rule("Call `update()` after the `total` changes. Cart abandonment is up.");
  CHECK_THAT(session.read("pay.js").notes, !Contains("Project note"));
  CHECK_THAT(session.read("cart.py").notes, !Contains("Project note"));
}

TEST_CASE_METHOD(Shop, "rules hold without the symbol index", "[symbol_rules]") {
  rule("chargeCard takes whole cents.");
  rule("Ask before changing pay.js.");
  project.succeed({"modules", "disable", "symbols"});
  CHECK_THAT(session.read("pay.js").notes, Contains("Ask before") && !Contains("whole cents"));
}
