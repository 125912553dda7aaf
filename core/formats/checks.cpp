#include "formats/checks.hpp"

#include "util/markdown/markdown.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::knowledge {
namespace {

using text::npos;

struct Key {
  CheckKind kind;
  size_t begin;
};

std::string_view without_final(std::string_view text, std::string_view marks) {
  return text.substr(0, text.find_last_not_of(marks) + 1);
}

bool is_key_character(char c) { return text::is_word(c) || c == '-'; }

// "forbid_regex", "Forbid regex" and "forbidRegex" are one key.
std::string letters_of(std::string_view key) {
  std::string letters = text::lower(key);
  std::erase_if(letters, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return letters;
}

// The "key:" or "**key:**" with which `text` ends.
std::optional<Key> final_key(std::string_view text) {
  text = without_final(text, " \t*");
  if (!text.ends_with(':')) {
    return std::nullopt;
  }
  text = without_final(text.substr(0, text.size() - 1), " *");
  size_t begin = text.size();
  while (begin > 0 && is_key_character(text[begin - 1])) {
    --begin;
  }
  constexpr std::string_view first_word = "forbid ";
  if (begin >= first_word.size() &&
      text::starts_with_ignoring_case(text.substr(begin - first_word.size()), first_word)) {
    begin -=
        text::is_listed(text::lower(text.substr(begin)), "regex command") ? first_word.size() : 0;
  }
  const std::string letters = letters_of(text.substr(begin));
  for (size_t kind = 0; kind < check_keys.size(); ++kind) {
    if (letters == letters_of(check_keys[kind])) {
      return Key{static_cast<CheckKind>(kind), without_final(text.substr(0, begin), "*").size()};
    }
  }
  return std::nullopt;
}

bool is_of_run(CheckKind kind) { return kind == CheckKind::after || kind == CheckKind::run; }

bool is_plain_word(CheckKind kind) { return names_files(kind) || kind == CheckKind::run; }

// "in:" is English unless it starts a line or a sentence, or follows a check. The other plain words
// start many sentences, so there they count only in lower case. `gap` is what stands between the
// line's start or the last code span and the pattern.
std::optional<Key> key_in(std::string_view gap, bool starts_line, bool after_check,
                          bool with_runs) {
  std::optional<Key> key = final_key(gap);
  if (!key || !is_plain_word(key->kind)) {
    return key;
  }
  if (is_of_run(key->kind) && !with_runs) {
    return std::nullopt;
  }
  const bool may_start_sentence =
      key->kind == CheckKind::glob || std::ranges::none_of(gap.substr(key->begin), text::is_upper);
  std::string_view before = text::trim_end(gap.substr(0, key->begin));
  if (text::lower(before).ends_with("only")) {
    before = without_final(before.substr(0, before.size() - 4), " *");
  }
  key->begin = before.size();
  const bool is_first = starts_line && text::trim(after_bullet(before).value_or(before)).empty();
  const bool follows = after_check && std::ranges::none_of(before, text::is_alnum);
  const bool starts_sentence = before.ends_with('.') || before.ends_with(';');
  return is_first || follows || (starts_sentence && may_start_sentence) ? key : std::nullopt;
}

// What may stand between two patterns of one key.
bool joins_patterns(std::string_view gap) {
  std::string word = text::lower(gap);
  std::erase_if(word, [](char c) { return text::is_space(c) || c == ',' || c == ';'; });
  return word.empty() || text::is_listed(word, "or and nor and/or / |");
}

// Editors turn quotes into these.
constexpr std::pair<std::string_view, std::string_view> quotes[] = {
    {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"”", "”"}, {"‘", "’"},
    {"’", "’"},   {"„", "“"}, {"«", "»"}, {"´", "´"}};

// The contents of the quotations that `value` lists; empty unless it is such a list. Any words
// after the last are a remark.
std::vector<std::string_view> quotations(std::string_view value) {
  std::vector<std::string_view> found;
  for (const auto& [open, close] : quotes) {
    for (std::string_view rest = value; rest.starts_with(open);) {
      const size_t end = rest.find(close, open.size());
      if (end == npos) {
        return {};
      }
      found.push_back(rest.substr(open.size(), end - open.size()));
      rest.remove_prefix(end + close.size());
      const size_t next = rest.find(open);
      if (next == npos) {
        return rest.empty() || text::contains(" .,;", rest.substr(0, 1))
                   ? found
                   : std::vector<std::string_view>();
      }
      if (next == 0 || !joins_patterns(rest.substr(0, next))) {
        const bool wraps_all = value.ends_with(close);
        return wraps_all ? std::vector{value.substr(open.size(),
                                                    value.size() - open.size() - close.size())}
                         : std::vector<std::string_view>();
      }
      rest.remove_prefix(next);
    }
  }
  return found;
}

// Without quotes, "var or let" and "var (use const)" are not what they were meant to be.
bool may_be_more_than_a_pattern(std::string_view bare) {
  constexpr std::string_view signs[] = {" or ", ", ", " (", " # ", " - ", " — ", "“", "‘"};
  return std::ranges::any_of(signs, [&](auto sign) { return text::contains(bare, sign); });
}

// A line such as "forbid: eval(" or "- forbid: 'eval('".
std::vector<Check> bare_checks(std::string_view line, bool with_runs) {
  line = after_bullet(line).value_or(text::trim_start(line));
  size_t value = line.find(':') + 1;
  value += line.starts_with("**") && line.substr(value).starts_with("**") ? 2U : 0U;
  const std::optional<Key> key = key_in(line.substr(0, value), true, false, with_runs);
  if (!key || key->begin != 0 ||
      (is_plain_word(key->kind) && forbids(key->kind) &&
       std::ranges::any_of(line.substr(0, value), text::is_upper))) {
    return {};
  }
  const std::string_view rest = text::trim(line.substr(value));
  std::vector<Check> checks;
  for (const std::string_view pattern : quotations(rest)) {
    checks.push_back({key->kind, std::string(pattern)});
  }
  if (checks.empty()) {
    const bool is_open_span = rest.starts_with('`');
    checks.push_back({key->kind, std::string(is_open_span ? "" : rest)});
    if (!is_open_span && forbids(key->kind) && !is_plain_word(key->kind) &&
        may_be_more_than_a_pattern(rest)) {
      checks.push_back({key->kind, ""});
    }
  }
  return checks;
}

// Once only, or each edit of an entry would add a backslash.
std::string escaped_comments(std::string_view prose) {
  return text::replace_all(text::replace_all(prose, "\\<!--", "<!--"), "<!--", "\\<!--");
}

} // namespace

bool has_kind(const std::vector<Check>& checks, CheckKind kind) {
  return std::ranges::count(checks, kind, &Check::kind) > 0;
}

bool any_forbids(const std::vector<Check>& checks) {
  return std::ranges::any_of(checks, forbids, &Check::kind);
}

CheckedLine split_checks(std::string_view line, bool under_rule, bool with_runs) {
  CheckedLine result;
  size_t done = 0;
  bool after_check = false;
  for (const CodeSpan& span : code_spans(line)) {
    const std::string_view gap = line.substr(done, span.begin - done);
    if (const std::optional<Key> key = key_in(gap, done == 0, after_check, with_runs)) {
      result.prose.append(without_final(gap.substr(0, key->begin), " \t,;"));
      result.checks.push_back({key->kind, std::string(span.content)});
      after_check = true;
    } else if (after_check && joins_patterns(gap)) {
      result.checks.push_back({result.checks.back().kind, std::string(span.content)});
    } else {
      result.prose.append(line.substr(done, span.end - done));
      after_check = false;
    }
    done = span.end;
  }
  result.prose.append(line.substr(done));
  // As in "`a` or b", or a list that goes on in the next line.
  if (const std::string rest = text::lower(text::trim(without_final(line.substr(done), " ")));
      after_check && (rest == "or" || rest == ", or" || rest.starts_with("or ")) &&
      code_spans(rest).empty()) {
    result.checks.push_back({result.checks.back().kind, ""});
  }
  if (under_rule && result.checks.empty()) {
    if (std::vector<Check> checks = bare_checks(line, with_runs); !checks.empty()) {
      return {"", std::move(checks)};
    }
  }
  if (!result.checks.empty() && without_final(result.prose, " \t-*+.").empty()) {
    result.prose.clear();
  }
  return result;
}

bool resembles_check(std::string_view prose) {
  std::string words = text::lower(text::trim(after_bullet(prose).value_or(prose)));
  const std::vector<CodeSpan> spans = code_spans(words);
  for (const CodeSpan& span : spans) {
    words.replace(span.begin, span.end - span.begin, span.end - span.begin, '`');
  }
  std::erase(words, '*');
  constexpr std::string_view stem = "forbid";
  for (size_t at = words.find(stem); at != npos; at = words.find(stem, at + 1)) {
    const std::string_view from = std::string_view(words).substr(at);
    const std::string_view rest(std::ranges::find_if_not(from, is_key_character), from.end());
    const std::string_view next = text::trim_start(rest);
    // "403 Forbidden: ..." and "this is forbidden: ..." are sentences.
    const bool is_participle = from.starts_with("forbidden");
    if (((next.starts_with(':') || next.starts_with('=') || next.starts_with("：")) &&
         (at == 0 || !is_participle)) ||
        (at == 0 && next.starts_with('`'))) {
      return true;
    }
  }
  return false;
}

std::string written(const Check& check) {
  return std::string(key_of(check.kind)) + ": " + as_code_span(check.pattern);
}

std::string escaped_prose(std::string_view prose) {
  const std::string words = text::lower(prose);
  const bool may_pair = text::contains(words, "after:") && text::contains(words, "run:");
  std::string escaped;
  size_t done = 0;
  for (const CodeSpan& span : code_spans(prose)) {
    std::string gap = escaped_comments(prose.substr(done, span.begin - done));
    if (key_in(gap, done == 0, false, may_pair)) {
      gap.insert(gap.rfind(':'), "\\");
    }
    escaped.append(gap).append(prose.substr(span.begin, span.end - span.begin));
    done = span.end;
  }
  return escaped + escaped_comments(prose.substr(done));
}

} // namespace wolf::knowledge
