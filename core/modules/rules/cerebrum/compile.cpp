#include "modules/rules/cerebrum/compile.hpp"

#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/negation.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/sources.hpp"
#include "modules/rules/cerebrum/symbol_mentions.hpp"
#include "modules/rules/cerebrum/wider_notes.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <set>

namespace wolf::cerebrum {
namespace {

using knowledge::CheckKind;
using knowledge::Entry;
using knowledge::Section;

constexpr size_t rule_characters = 400;
constexpr size_t note_characters = 240;
// More of one kind under one mention would never be shown.
constexpr size_t notes_per_mention = 3;

// What an editor's curly quotes stand for; empty unless they enclose something.
std::string with_straight_quotes(std::string pattern) {
  bool encloses = false;
  for (const auto& [open, close, straight] :
       {std::array<std::string_view, 3>{"“", "”", "\""}, {"‘", "’", "'"}}) {
    const size_t begin = pattern.find(open);
    const size_t end = pattern.find(close, begin);
    if (end != pattern.npos && std::any_of(&pattern[begin], &pattern[end], text::is_alnum)) {
      pattern = text::replace_all(text::replace_all(pattern, open, straight), close, straight);
      encloses = true;
    }
  }
  return encloses ? pattern : "";
}

class Compiler {
public:
  explicit Compiler(const Host& host) : host_(host) {}

  void add_rule(const Entry& entry) {
    const bool denies = is_enforced(entry);
    Json rule =
        Json::object({{"id", entry.id}, {"text", text::shortened(entry.text, rule_characters)}});
    rule.set("folders", Json::array_of(places_in(entry.checks, CheckKind::folder)));
    if (const Json commands = patterns(entry, CheckKind::command); !commands.empty()) {
      lists_["shell"].push_back(Json(rule).set("commands", commands));
    }
    if (const auto globs = places_in(entry.checks, CheckKind::protect); !globs.empty()) {
      lists_["shell"].push_back(
          Json(rule).set("protects", true).set("globs", Json::array_of(globs)));
    }
    if (const auto globs = places_in(entry.checks, CheckKind::after); !globs.empty()) {
      lists_["shell"].push_back(Json(rule)
                                    .set("runs", patterns(entry, CheckKind::run))
                                    .set("globs", Json::array_of(globs)));
    }
    rule.set("denies", denies)
        .set("globs", Json::array_of(places_in(entry.checks, CheckKind::glob)));
    rule.set("regexes", patterns(entry, CheckKind::regex));
    rule.set("literals", denies ? patterns(entry, CheckKind::literal)
                                : Json::array_of(negated_spans(entry.text)));
    if (!rule["literals"].empty() || !rule["regexes"].empty()) {
      lists_["write"].push_back(std::move(rule));
    }
  }

  void add_note(std::string_view kind, std::string_view id, std::string_view text,
                const std::vector<std::string>& mentions) {
    for (const std::string& mention : mentions) {
      if (++counts_[std::string(kind) + " " + mention] <= notes_per_mention) {
        lists_["file:" + std::string(platform::file_name_of(mention))].push_back(
            Json::object({{"id", id}, {"kind", kind}, {"mention", mention}, {"text", text}}));
      }
    }
  }

  void add_scoped_note(const Entry& entry, std::string_view note) {
    if (const auto globs = places_in(entry.checks, CheckKind::glob);
        !globs.empty() && !any_forbids(entry.checks)) {
      lists_["scoped"].push_back(
          Json::object({{"id", entry.id},
                        {"text", note},
                        {"globs", Json::array_of(globs)},
                        {"folders", Json::array_of(places_in(entry.checks, CheckKind::folder))}}));
    }
  }

  void add_symbol_notes(const Entry& entry, std::string_view note) {
    ++rank_;
    for (const auto& [name, owner] : mentioned_symbols(entry.text)) {
      if (++counts_["symbol " + owner + "." + name] > notes_per_mention) {
        continue;
      }
      std::vector<Json>& notes = lists_["symbol:" + name];
      names_["symbols"] += notes.empty() ? name + "\n" : "";
      notes.push_back(
          Json::object({{"id", entry.id}, {"owner", owner}, {"rank", rank_}, {"text", note}}));
    }
  }

  void add_wider_note(const std::string& kind, const std::vector<std::string>& names,
                      const Entry& entry, std::string_view note) {
    for (const std::string& name : std::set(names.begin(), names.end())) {
      std::vector<Json>& notes = lists_[kind + ":" + name];
      names_[kind + "s"] += notes.empty() ? name + "\n" : "";
      if (notes.size() < notes_per_mention) {
        notes.push_back(Json::object({{"id", entry.id}, {"text", note}}));
      }
    }
  }

  std::map<std::string, Json> lists() const {
    std::map<std::string, Json> result;
    for (const auto& [key, names] : names_) {
      result.emplace(key, Json::array({names}));
    }
    for (const auto& [key, items] : lists_) {
      result.emplace(key, Json::array_of(items));
    }
    return result;
  }

private:
  // A space stays where the expression needs it, as in " +$".
  std::string without_stray_spaces(const knowledge::Check& regex) const {
    const std::string bare(text::trim(regex.pattern));
    return bare == regex.pattern || std::ranges::none_of(bare, text::is_alnum) ||
                   !fault_of(host_, {regex.kind, bare}).empty()
               ? regex.pattern
               : bare;
  }

  Json patterns(const Entry& entry, CheckKind kind) const {
    Json found = Json::array();
    for (const knowledge::Check& check : entry.checks) {
      if (check.kind == kind && fault_of(host_, check).empty()) {
        found.push(kind == CheckKind::regex ? without_stray_spaces(check) : check.pattern);
        if (const std::string straight = with_straight_quotes(check.pattern);
            !straight.empty() && fault_of(host_, {kind, straight}).empty()) {
          found.push(straight);
        }
      }
    }
    return found;
  }

  const Host& host_;
  std::map<std::string, std::vector<Json>> lists_;
  std::map<std::string, size_t> counts_;
  std::map<std::string, std::string> names_; // One a line, by their kind.
  int64_t rank_ = 0;
};

std::string summary_of(const knowledge::Bug& bug) {
  const std::string& what = bug.message.empty() ? bug.cause : bug.message;
  const std::string fix =
      bug.fix.empty() ? "" : " Fix: " + text::shortened(bug.fix, note_characters / 2);
  return text::shortened(what, note_characters / 2) + fix;
}

} // namespace

std::map<std::string, Json> compile(const Host& host, const knowledge::Cerebrum& cerebrum,
                                    const std::vector<knowledge::Bug>& bugs) {
  const auto is_rule = [](const Entry* entry) { return entry->section == Section::do_not_repeat; };
  std::vector<const Entry*> entries = knowledge::newest_first(cerebrum.entries);
  std::ranges::stable_partition(entries, is_rule);

  Compiler compiler(host);
  for (const Entry* entry : entries) {
    if (is_rule(entry)) {
      compiler.add_rule(*entry);
    }
    const std::string note = text::shortened(entry->text, note_characters);
    compiler.add_note("note", entry->id, note, mentioned_paths(entry->text));
    compiler.add_scoped_note(*entry, note);
    compiler.add_symbol_notes(*entry, note);
    // One with checks says itself where it holds, and speaks when it is broken.
    if (entry->checks.empty()) {
      compiler.add_wider_note("place", mentioned_places(entry->text), *entry, note);
      compiler.add_wider_note("command", mentioned_commands(entry->text), *entry, note);
    }
  }
  for (const knowledge::Bug& bug : bugs) {
    const std::string id =
        bug.id.empty() ? bug.citation : text::shortened(bug.id, 40) + ", " + bug.citation;
    const std::string summary = summary_of(bug);
    for (const std::string& file : summary.empty() ? std::vector<std::string>() : bug.files) {
      compiler.add_note("bug", id, summary, paths_in_field(file));
    }
  }
  std::map<std::string, Json> lists = compiler.lists();
  lists["bugs"] = Json::array({bugs.size()});
  return lists;
}

} // namespace wolf::cerebrum
