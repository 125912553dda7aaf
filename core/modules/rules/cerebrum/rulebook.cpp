#include "modules/rules/cerebrum/rulebook.hpp"

#include "modules/rules/cerebrum/compile.hpp"
#include "modules/rules/cerebrum/private_rules.hpp"
#include "modules/rules/cerebrum/problems.hpp"
#include "modules/rules/cerebrum/sources.hpp"

namespace wolf::cerebrum {
namespace {

// Raise it whenever the same files would compile to something else.
constexpr std::string_view compiler_version = "8";
constexpr std::string_view cache_name = "state/cerebrum.cache";

} // namespace

Rulebook::Rulebook(const Host& host) : host_(host) {
  // Taken before the files are read, so that an edit in between shows at the next hook.
  const std::string rules = host.notes().stamp(knowledge::cerebrum_file);
  const std::string bugs = host.notes().stamp(knowledge::buglog_file);
  if (rules.empty() && bugs.empty()) {
    compiled_.emplace();
    return;
  }
  stamp_ = std::string(compiler_version) + " " + rules + " " + bugs;
  try {
    cache_.emplace(host.notes().locate(cache_name), stamp_);
  } catch (const Error&) {
    cache_.reset();
  }
}

// Null if the cache has no current answer.
Json Rulebook::stored(std::string_view key) {
  try {
    return cache_ ? cache_->find(key) : Json();
  } catch (const Error&) {
    return {};
  }
}

Json Rulebook::list(const std::string& key) {
  if (!compiled_) {
    if (Json found = stored(key); found.is_array()) {
      return found;
    }
    const std::string markdown = host_.notes().read(knowledge::cerebrum_file).value_or("");
    const BugLog bugs = load_bugs(host_);
    const knowledge::Cerebrum cerebrum = knowledge::read_cerebrum(markdown);
    const std::vector<knowledge::Entry> hidden = private_rules(host_);
    compiled_ = compile(host_, cerebrum, bugs.authored);
    Json problems = Json::array_of(rule_problems(host_, markdown, cerebrum, hidden));
    (*compiled_)["problems"] = bugs.problem.empty() ? problems : problems.push(bugs.problem);
    (*compiled_)["private"] = Json::array({hidden.size()});
  }
  const auto found = compiled_->find(key);
  return found == compiled_->end() ? Json::array() : found->second;
}

// The cache holds only their number.
Json Rulebook::with_private_rules(const std::string& key) {
  Json rules = list(key);
  if (list("private").at(0).integer() > 0) {
    for (const Json& rule : compile(host_, {private_rules(host_), {}, {}, {}}, {})[key].items()) {
      rules.push(rule);
    }
  }
  return rules;
}

void Rulebook::save() const {
  if (!cache_ || !compiled_) {
    return;
  }
  try {
    const std::string bytes = packed_lists(*compiled_, stamp_);
    host_.notes().edit(cache_name, [&](auto /*current*/) { return std::optional(bytes); },
                       {.verbatim = true, .derived = true});
  } catch (const Error&) {
    // Busy or read-only. Failing would void the reply; the next hook tries again.
  }
}

} // namespace wolf::cerebrum
