// Reads English prose for rules that a check can enforce, without a model.
#pragma once

#include "formats/checks.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace wolf::knowledge {

struct StatedRule {
  std::string sentence; // On one line.
  std::vector<Check> checks;
};

// `prose` is one paragraph or list item: "We use pnpm, never npm." gives forbid-command: `npm`. A
// wrong check stops honest work, so a sentence with a condition, an exception or a word that is not
// understood gives nothing. One that needs checks of several kinds gives a rule for each.
std::vector<StatedRule> stated_rules(std::string_view prose);

// Gives each check to the option of `remember` that stands for it.
template <class Request> void add_checks(Request& request, const std::vector<Check>& checks) {
  for (const auto& [kind, pattern] : checks) {
    (kind == CheckKind::literal   ? request.forbid
     : kind == CheckKind::regex   ? request.forbid_regex
     : kind == CheckKind::command ? request.forbid_command
     : kind == CheckKind::protect ? request.protect
     : kind == CheckKind::after   ? request.after
     : kind == CheckKind::run     ? request.run
                                  : request.in)
        .push_back(pattern);
  }
}

// Whether a heading, or the line before a list, limits what follows to some cases.
bool sets_a_condition(std::string_view line);

// The `in` that "in tests" stands for.
inline constexpr std::string_view test_files =
    "test/,tests/,__tests__/,spec/,e2e/,*.test.*,*.spec.*,*_test.*,test_*";

} // namespace wolf::knowledge
