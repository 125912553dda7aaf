#include "formats/stated_rules.hpp"

#include "fuzz/target.hpp"

namespace wolf::fuzz {

void check(std::string_view input) {
  for (const knowledge::StatedRule& rule : knowledge::stated_rules(input)) {
    require(!rule.checks.empty() && !text::contains(rule.sentence, "\n"),
            "a rule is one line, with a check");
    for (const knowledge::Check& each : rule.checks) {
      require(!each.pattern.empty(), "no check matches everything");
    }
  }
  knowledge::sets_a_condition(input);
}

} // namespace wolf::fuzz
