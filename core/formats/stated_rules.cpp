#include "formats/stated_rules.hpp"

#include "formats/mentions.hpp"
#include "formats/sentences.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <iterator>
#include <optional>

namespace wolf::knowledge {
namespace {

using Checks = std::vector<Check>;

// Longer ones are no plain rules, and reading one takes the square of its length.
constexpr size_t most_terms = 80;

constexpr std::string_view negations =
    "never|do not|don't|dont|must not|mustn't|must never|should not|shouldn't|should never|avoid|"
    "stop|forbidden|banned|prohibited";
constexpr std::string_view conditions =
    "if|when|whenever|while|where|in|inside|within|for|during|after|before|on|once|until|then|"
    "otherwise|example|e.g|test|tests|testing|bad|wrong";
constexpr std::string_view exceptions =
    "unless|except|exception|exceptions|without|outside|sparingly|allowed|permitted|acceptable|"
    "necessary|possible|is fine|are fine|is ok|is okay|last resort|other than|but|only if|only "
    "when|"
    "only in|only for|only as|only with|server-only|client-only";
constexpr std::string_view change_verbs =
    "edit|editing|modify|modifying|change|changing|touch|touching|hand-edit|hand-editing|"
    "overwrite|write to|alter";
constexpr std::string_view by_hand = "manually|directly|by hand|yourself";

enum class Verb : uint8_t { use, import, run, change };

Verb take_verb(Terms& terms, bool& has_verb) {
  skip(terms, "ever|:|manually|directly");
  has_verb = true;
  if (take(terms, change_verbs)) {
    // Whoever may not edit a file may not delete it either, but not the other way round.
    while (take(terms, ", or|or|,")) {
      if (!take(terms, change_verbs)) {
        take(terms, "delete|remove|rename|move|commit");
      }
    }
    return Verb::change;
  }
  if (take(terms, "run|running|execute")) {
    return Verb::run;
  }
  if (take(terms, "import from|import|importing")) {
    return Verb::import;
  }
  has_verb = take(terms, "use|using|call|calling|add|adding|introduce|introducing|leave|leaving|"
                         "write|writing|pass");
  return Verb::use;
}

// Where the rule holds: empty for everywhere, and none if the clause goes on in another way.
std::optional<std::string> take_tail(Terms& terms, Verb verb) {
  skip(terms,
       "type|types|keyword|statement|statements|call|calls|comments|flag|command|commands|"
       "decorator|decorators|function|method|macro|library|package|tags|syntax|file|files|folder|"
       "directory|, etc|etc");
  skip(terms, by_hand);
  skip(terms, "ever|anywhere|at all|here|again|in this project|in this repo|in this repository|"
              "in this codebase|in the codebase|to install dependencies|to install packages|in new "
              "code|in code|in committed code");
  const bool is_code = verb == Verb::use || verb == Verb::import;
  std::string scope;
  if (is_code && take(terms, "in tests|in test files|in test code")) {
    scope = test_files;
  } else if (is_code && take(terms, "in production code|in production")) {
    scope = "!" + text::replace_all(test_files, ",", ",!");
  } else if (is_code && take(terms, "in|under|inside")) {
    for (const std::string& place : take_mentions(terms)) {
      scope += (scope.empty() ? "" : ",") + as_path(place).value_or(",");
    }
    if (take(terms, "files");
        scope.empty() || scope.ends_with(',') || text::contains(scope, ",,")) {
      return std::nullopt;
    }
  }
  // The clause may go on after a remark, as in "`a` (the old one) when you mean `b`".
  if (Terms rest(std::ranges::find(terms, ")", &Term::key), terms.end());
      starts_with(terms, "(") && take(rest, ")") && !rest.empty() &&
      !starts_with(rest, ";|:|,|or|and")) {
    return std::nullopt;
  }
  // As in "`a`, `b` or other hacks".
  const bool lists_more = starts_with(terms, "or|, or|, and") && !holds(terms, conditions) &&
                          !holds(terms, "with|to|from|as|that|over|at");
  const bool ends = terms.empty() || lists_more ||
                    starts_with(terms, ";|(|)|:|because|since|, use|, always|, prefer|, it|, they|"
                                       ", because|, since|, as|, instead|, we|, run|, ever");
  return ends && !starts_with(terms, "( in|( for|( if|( when|( on") ? std::optional(scope)
                                                                    : std::nullopt;
}

Checks checks_for(const std::vector<std::string>& mentions, Verb verb, const std::string& scope) {
  Checks checks;
  for (const std::string& mention : mentions) {
    if (verb == Verb::change) {
      if (const auto path = as_path(mention)) {
        checks.push_back({CheckKind::protect, *path});
      }
    } else if (verb == Verb::import) {
      if (mention.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789@/-:_") == text::npos &&
          !mention.empty()) {
        checks.push_back({CheckKind::regex, R"((from|import|require)[ (]+['"]?)" + mention +
                                                R"((['"/;]|$| import\b))"});
      }
    } else if (const auto command = as_command(mention, verb == Verb::run)) {
      if (scope.empty()) {
        checks.push_back(*command);
      }
    } else if (const auto code = verb == Verb::use ? as_code(mention) : std::nullopt) {
      checks.push_back(*code);
    }
  }
  if (!checks.empty() && !scope.empty()) {
    checks.push_back({CheckKind::glob, scope});
  }
  return checks;
}

// "`a` or `b` in `src/`", up to the end of its clause.
Checks read_object(Terms terms, Verb verb) {
  take(terms, ":");
  skip(terms, verb == Verb::change
                  ? "the|a|any|anything|files|file|code|generated|auto-generated|in|under|inside|"
                    "contents of"
                  : "the|a|an|new|raw|bare|plain|deprecated|legacy|destructive|git "
                    "commands|commands|like|such as");
  const std::vector<std::string> mentions = take_mentions(terms);
  const std::optional<std::string> scope = take_tail(terms, verb);
  return scope ? checks_for(mentions, verb, *scope) : Checks();
}

// "force-push" and "push to main" name a command without spelling it.
Checks read_push(Terms terms) {
  Checks checks;
  if (take(terms, "force push|force-push|force pushing|force-pushing")) {
    checks = {{CheckKind::command, "git push --force"}, {CheckKind::command, "git push -f"}};
  } else if (take(terms, "commit or"); take(terms, "push directly to|push to|push straight to")) {
    take(terms, "the");
    if (!terms.empty() && text::is_listed(terms[0].text, "main master")) {
      checks = {{CheckKind::command, "git push origin " + terms[0].text}};
      terms = terms.subspan(1);
      take(terms, "branch");
    }
  }
  return take_tail(terms, Verb::run) ? checks : Checks();
}

// "`schema.gen.ts` is generated: do not edit it."
Checks read_generated(Terms before, Terms terms) {
  skip(before, "the|files|file|everything|code|in|under");
  const std::vector<std::string> mentions = take_mentions(before);
  take(terms, "it|them|these");
  const bool is_said_of_it = holds(before, "generated|auto-generated|autogenerated|vendored") &&
                             std::ranges::none_of(before, [](const Term& term) {
                               return term.kind == Term::Kind::code && as_path(term.text);
                             });
  return is_said_of_it && take_tail(terms, Verb::change) ? checks_for(mentions, Verb::change, "")
                                                         : Checks();
}

Checks read_prohibition(Terms before, Terms terms) {
  skip(terms, "please|you|we|so|agents");
  if (take(terms, "no")) {
    // Later in a sentence it mostly describes one thing, as in "a hook with no `useEffect`".
    const bool is_rule =
        before.empty() || before.back().key == ":" || (!terms.empty() && terms[0].text == "any");
    return is_rule ? read_object(terms, Verb::use) : Checks();
  }
  // Without a verb it borrows the one before, as in "select by id, never `.panel`".
  const bool borrows_use = before.empty() || before.back().key == ":" ||
                           before[0].kind == Term::Kind::code || holds(before, "use|uses");
  const bool needs_verb = !borrows_use || starts_with(terms, "stop");
  if (!take(terms, negations)) {
    return {};
  }
  bool has_verb = false;
  const Verb verb = take_verb(terms, has_verb);
  Checks checks = needs_verb && !has_verb ? Checks() : read_object(terms, verb);
  return !checks.empty()        ? checks
         : verb == Verb::change ? read_generated(before, terms)
         : has_verb             ? Checks()
                                : read_push(terms);
}

// "Use `a`, not `b`" and "use `a` instead of `b`".
Checks read_contrast(Terms terms) {
  skip(terms, "please|we|you|must|always|only");
  if (!take(terms, "use|run|this project uses|this repo uses")) {
    return {};
  }
  while (!terms.empty() && !take(terms, ", not|( not|; not|not|instead of|rather than")) {
    if (starts_with(terms, ";|:|to|with") || starts_with(terms, conditions)) {
      return {};
    }
    terms = terms.subspan(1);
  }
  if (starts_with(terms, "the|a|an") || holds(terms, ") for|) in|) when|) to")) {
    return {};
  }
  // Two lines of code side by side show a style or one case, and not all that is meant.
  Checks checks = read_object(terms, Verb::use);
  std::erase_if(checks, [](const Check& check) {
    return check.kind == CheckKind::literal && text::contains_any(check.pattern, " |:") &&
           !text::contains(check.pattern, "::");
  });
  return checks;
}

// "`eval` is forbidden."
Checks read_verdict(Terms terms) {
  const std::vector<std::string> mentions = take_mentions(terms);
  const bool is_verdict = take(terms, "is|are") && take(terms, "forbidden|banned|prohibited");
  const std::optional<std::string> scope = is_verdict ? take_tail(terms, Verb::use) : std::nullopt;
  return scope ? checks_for(mentions, Verb::use, *scope) : Checks();
}

// Which package manager to use is a choice for the whole project, whatever it is said to be for.
Checks read_package_manager(Terms before, Terms terms) {
  if (starts_with(before, conditions) ||
      !take(terms, "never use|do not use|don't use|never|not|instead of|rather than") ||
      holds(before, "test|tests|testing") || (!holds(before, "use|uses|package manager"))) {
    return {};
  }
  Checks checks = read_object(terms, Verb::use);
  std::erase_if(checks, [](const Check& check) { return !is_package_manager(check.pattern); });
  return checks;
}

// Whether the check would also stop what the sentence asks for, as `pytest` stops `uv run pytest`.
bool stops_the_fix(const Check& check, const Checks& forbidden, const std::vector<Term>& terms) {
  return std::ranges::any_of(terms, [&](const Term& term) {
    const std::string& other = term.text;
    const std::optional<Check> own =
        check.kind == CheckKind::command ? as_command(other, true) : as_code(other);
    if (term.kind != Term::Kind::code || (own && std::ranges::count(forbidden, *own) > 0) ||
        other.starts_with("uv pip")) {
      return false;
    }
    return check.kind == CheckKind::command
               ? text::contains(" " + other + " ", " " + check.pattern + " ")
               : check.kind == CheckKind::literal && text::contains(other, check.pattern);
  });
}

// "After changing `*.proto`, run `make gen`" and "Run `make test` before committing".
Checks read_duties(Terms terms) {
  std::vector<std::string> paths;
  const auto take_occasion = [&] {
    if (take(terms, "before committing|before commit|before every commit|before each commit|before "
                    "any commit|"
                    "before you commit|before pushing|before you push|before every push")) {
      take(terms, "changes|code|or pushing|and pushing");
      paths = {"*"};
    } else if (take(terms, "after changing|after editing|after modifying|after updating|after "
                           "touching|after changes to|"
                           "after any change to|when you change|if you change|whenever you "
                           "change|if you modify")) {
      skip(terms, "the|any|files|in|under");
      paths = take_mentions(terms);
      take(terms, "files|file");
    }
  };
  skip(terms, "always|you|must|please|important|:");
  take_occasion();
  skip(terms, ",|:|always|you|must|please");
  const std::vector<std::string> commands =
      take(terms, "run") ? take_mentions(terms) : std::vector<std::string>();
  if (paths.empty()) {
    take_occasion();
  }
  Checks checks;
  if (paths.empty() || !(terms.empty() || starts_with(terms, ";|to|and fix")) ||
      !std::ranges::all_of(paths,
                           [](const std::string& path) { return path == "*" || as_path(path); })) {
    return checks;
  }
  for (const std::string& command : commands) {
    if (as_command(command, true)) {
      checks.push_back({CheckKind::run, command});
    }
  }
  if (!checks.empty()) {
    checks.insert(checks.begin(), {CheckKind::after, text::join(paths, ",")});
  }
  return checks;
}

bool opens_clause(Terms before) {
  return before.empty() || text::is_listed(before.back().key, ", ; : ( and");
}

std::vector<Checks> read_sentence(const std::vector<Term>& all) {
  if (const Checks duties =
          holds(all, "or") && !holds(all, "or pushing") ? Checks() : read_duties(all);
      !duties.empty()) {
    return {duties};
  }
  std::vector<Checks> rules;
  for (size_t at = 0; at < all.size(); ++at) {
    const Terms before = Terms(all).first(at);
    const Terms terms = Terms(all).subspan(at);
    Checks checks = read_package_manager(before, terms);
    if (checks.empty() && opens_clause(before) && !holds(before, conditions)) {
      checks = read_prohibition(before, terms);
      checks = checks.empty() ? read_contrast(terms) : checks;
      checks = checks.empty() && at == 0 ? read_verdict(terms) : checks;
    }
    std::erase_if(checks, [&, forbidden = checks](const Check& check) {
      return stops_the_fix(check, forbidden, all) ||
             std::ranges::any_of(
                 rules, [&](const Checks& rule) { return std::ranges::count(rule, check) > 0; });
    });
    // An `in` does not limit commands, so they get a rule of their own.
    Checks commands;
    std::ranges::copy_if(checks, std::back_inserter(commands),
                         [](const Check& check) { return check.kind == CheckKind::command; });
    std::erase_if(checks, [](const Check& check) { return check.kind == CheckKind::command; });
    for (const Checks& rule : {commands, checks}) {
      if (!rule.empty() && rule.front().kind != CheckKind::glob) {
        rules.push_back(rule);
      }
    }
  }
  return rules;
}

} // namespace

std::vector<StatedRule> stated_rules(std::string_view prose) {
  const std::vector<Sentence> sentences = sentences_of(prose);
  std::vector<StatedRule> rules;
  for (size_t at = 0; at < sentences.size(); ++at) {
    const auto& [sentence, terms] = sentences[at];
    const bool has_exception =
        holds(terms, exceptions) ||
        (at + 1 < sentences.size() && holds(sentences[at + 1].terms, exceptions));
    // "No `token` → show the login page" describes a case.
    const bool is_case = starts_with(terms, "no") && text::contains_any(sentence, "→|->");
    if (!has_exception && !is_case && terms.size() <= most_terms) {
      for (Checks& checks : read_sentence(terms)) {
        rules.push_back({std::string(text::trim(sentence)), std::move(checks)});
      }
    }
    // What follows a condition may be part of it.
    if (starts_with(terms, conditions) && !starts_with(terms, "after|before")) {
      break;
    }
  }
  return rules;
}

bool sets_a_condition(std::string_view line) {
  const std::vector<Sentence> sentences = sentences_of(line);
  return !sentences.empty() &&
         (holds(sentences.back().terms, "if|when|whenever|while|during|unless|example|examples") ||
          starts_with(sentences.back().terms, "in|inside|for"));
}

} // namespace wolf::knowledge
