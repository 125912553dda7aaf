#include "modules/rules/cerebrum/passages.hpp"

#include "formats/sentences.hpp"
#include "formats/stated_rules.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::LineKind;

// A heading, or a line that introduces a list.
struct Lead {
  size_t depth = 0; // A heading's level, or more for other lines, by their indentation.
  bool is_condition = false;
  bool is_about_tests = false;
  std::string negation{};
};

constexpr size_t paragraph_depth = 7;

Lead lead_of(std::string_view line, size_t depth) {
  const std::vector<knowledge::Sentence> sentences = knowledge::sentences_of(line);
  knowledge::Terms terms = sentences.empty() ? knowledge::Terms() : sentences.back().terms;
  Lead lead{depth, knowledge::sets_a_condition(line),
            depth > 1 && holds(terms, "test|tests|testing|e2e")};
  skip(terms, "things|what|to|you|must");
  const bool is_list =
      starts_with(terms, "forbidden|banned|prohibited") && !holds(terms, "in|for|files|paths");
  if (take(terms, "never|do not|don't|don'ts|not|avoid|forbidden|banned|prohibited")) {
    const std::string_view verb = take(terms, "edit|modify|touch") ? "edit "
                                  : take(terms, "run")             ? "run "
                                  : take(terms, "use")             ? "use "
                                                                   : "";
    skip(terms, "to|do|these|this|the following|files|commands|patterns|actions|:");
    lead.negation = terms.empty() || (is_list && terms.size() <= 2 && !lead.is_condition)
                        ? "Never " + std::string(verb)
                        : "";
  }
  return lead;
}

// A table, a quotation and the next item end a passage.
bool continues(const knowledge::Line& line) {
  return line.kind == LineKind::text && !knowledge::after_bullet(line.text) &&
         !text::trim(line.text).starts_with('|');
}

std::string_view words_in(std::string_view line) {
  line = knowledge::after_bullet(line).value_or(text::trim(line));
  return line.substr(text::starts_with_any(line, "[ ] |[x] ") ? 4 : line.starts_with('>') ? 1 : 0);
}

} // namespace

std::vector<Passage> passages_of(const knowledge::Document& document) {
  std::vector<Passage> passages;
  std::vector<Lead> leads;
  const std::vector<knowledge::Line>& lines = document.lines;
  for (size_t at = 0; at < lines.size();) {
    const auto [line, kind] = lines[at];
    const knowledge::Heading heading = knowledge::heading_of(line);
    Passage passage{
        knowledge::without_comments(kind == LineKind::heading ? heading.title : words_in(line)),
        at};
    for (++at; kind == LineKind::text && at < lines.size() && continues(lines[at]); ++at) {
      passage.text += " " + knowledge::without_comments(words_in(lines[at].text));
    }
    if ((kind != LineKind::text && kind != LineKind::heading) ||
        text::starts_with_any(passage.text, "//|/*") || passage.text.starts_with('|')) {
      continue;
    }
    const bool is_item = kind == LineKind::text && knowledge::after_bullet(line);
    const size_t depth =
        kind == LineKind::heading
            ? heading.level
            : paragraph_depth + (is_item ? 1 : 0) + line.size() - text::trim_start(line).size();
    std::erase_if(leads, [&](const Lead& lead) { return lead.depth >= depth; });
    Lead own = lead_of(passage.text, depth);
    // "These commands destroy work:" between "Forbidden" and its list.
    if (depth == paragraph_depth && own.negation.empty() && !leads.empty() &&
        text::starts_with_any(passage.text, "These |The following ") &&
        !text::contains_any(passage.text, "instead|safe|allowed|fine")) {
      own.negation = leads.back().negation;
    }
    const bool leads_on = kind == LineKind::heading || text::trim(passage.text).ends_with(':') ||
                          passage.text.ends_with("**");
    if (is_item && !leads.empty() && !leads.back().negation.empty() &&
        knowledge::stated_rules(passage.text).empty()) {
      passage.text = leads.back().negation + passage.text;
    }
    if (std::ranges::none_of(leads, &Lead::is_condition)) {
      passage.end = at;
      passage.is_about_tests = !leads.empty() && leads.back().is_about_tests;
      passages.push_back(std::move(passage));
    }
    if (leads_on) {
      leads.push_back(own);
    }
  }
  return passages;
}

size_t line_of(std::string_view sentence, const Passage& passage,
               const knowledge::Document& document) {
  // The last line from which on the passage still holds all of it.
  std::string rest;
  for (size_t at = passage.end; at-- > passage.line;) {
    rest =
        text::one_line(text::replace_all(words_in(document.lines[at].text), "**", "") + " " + rest);
    if (text::contains(rest, text::replace_all(sentence, "**", ""))) {
      return at;
    }
  }
  return passage.line;
}

std::string globs_in_front_matter(const knowledge::Document& document) {
  std::vector<std::string> globs;
  bool is_listing = false;
  for (const auto& [line, kind] : document.lines) {
    if (kind != LineKind::front_matter) {
      break;
    }
    std::string value(knowledge::after_bullet(line).value_or(""));
    if (const size_t colon = line.find(':'); value.empty() && colon != text::npos) {
      const std::string key = text::lower(text::trim(line.substr(0, colon)));
      value = text::trim(line.substr(colon + 1));
      if (key == "alwaysapply" && text::lower(value) == "true") {
        return {};
      }
      is_listing = text::is_listed(key, "globs applyto paths");
    }
    value =
        value.starts_with('[') && value.ends_with(']') ? value.substr(1, value.size() - 2) : value;
    std::erase_if(value, [](char c) { return c == '"' || c == '\''; });
    if (is_listing && !value.empty()) {
      globs.push_back(text::replace_all(value, ", ", ","));
    }
  }
  const bool is_all = std::ranges::any_of(
      globs, [](const std::string& glob) { return text::is_listed(glob, "* ** **/* **/*.*"); });
  return is_all ? "" : text::join(globs, ",");
}

} // namespace wolf::cerebrum
