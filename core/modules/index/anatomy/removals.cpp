#include "modules/index/anatomy/hooks.hpp"

#include "formats/private_tags.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <set>

namespace wolf::anatomy {
namespace {

template <class Test> bool has_word(std::string_view line, Test test) {
  for (size_t at = 0; at < line.size(); ++at) {
    const size_t start = at;
    while (at < line.size() && text::is_word(line[at])) {
      ++at;
    }
    if (at > start &&
        test(line.substr(0, start), line.substr(start, at - start), line.substr(at))) {
      return true;
    }
  }
  return false;
}

// Errs towards yes, which only costs a parse at the end of the turn.
bool looks_defined(std::string_view before, std::string_view after) {
  const std::string_view lead = text::trim(before);
  const std::string_view keyword = lead.substr(lead.find_last_of(" \t") + 1);
  const std::string_view rest = text::trim(after);
  if (text::is_listed(keyword, "function function* def func fn class type interface struct enum "
                               "trait record define #define") ||
      (lead.empty() && rest.empty())) {
    return true; // An edit may also be of the name alone.
  }
  const bool is_outermost = before.empty() || !text::is_space(before.front());
  const bool is_inside = text::contains_any(lead, "=|return |await |new ") || lead.ends_with('.');
  return (rest.starts_with('=') && (is_outermost || text::contains_any(rest, "=>|function"))) ||
         (rest.starts_with(':') && (is_outermost || text::contains_any(rest, "=>|function"))) ||
         (text::starts_with_any(rest, "(|<") && !is_inside && !rest.ends_with(';'));
}

bool may_lose_definition(const File& file) {
  if (file.change == Change::create) {
    return false;
  }
  if (file.change == Change::remove || file.edit == Edit::whole_file) {
    return true;
  }
  // The name of a removed definition may live on in a call.
  std::set<std::string_view> kept;
  for (const std::string_view line : text::lines(file.added)) {
    has_word(line, [&](auto before, auto word, auto after) {
      if (looks_defined(before, after)) {
        kept.insert(word);
      }
      return false;
    });
  }
  return std::ranges::any_of(text::lines(file.removed), [&](std::string_view line) {
    return has_word(line, [&](auto before, auto word, auto after) {
      return !kept.contains(word) && !text::is_listed(word, "if for while switch catch") &&
             looks_defined(before, after);
    });
  });
}

} // namespace

void note_shrunk_files(Host host, const Event& event) {
  for (const File& file : event.files) {
    if (!event.failed && !file.path.empty() && !text::is_document(file.path) &&
        may_lose_definition(file)) {
      append(host.session(), file.path, Shrunk{});
    }
  }
}

void tell_of_broken_uses(Host host, const Event& event, Reply& reply) {
  if (event.kind != EventKind::turn_end || !event.actor.empty()) {
    return;
  }
  constexpr std::string_view all_looked_at = "/";
  std::set<std::string> paths;
  const auto looked = find_last<Shrunk>(host.session(), {.key = all_looked_at});
  for (const auto& record :
       find_all<Shrunk>(host.session(), {.after = looked ? looked->position : 0})) {
    if (record.key.empty()) {
      paths.clear();
    } else {
      paths.insert(record.key);
    }
  }
  if (paths.empty()) {
    return;
  }
  append(host.session(), all_looked_at, Shrunk{});
  for (const auto& [plugin, found] :
       call_all<LeftBehind>(host, {.paths = {paths.begin(), paths.end()}})) {
    // Where the turn cannot be made to go on, the note comes with the next prompt.
    if (!found.note.empty() && event.can.deny) {
      reply.deny(found.note);
    } else if (!found.note.empty()) {
      reply.note(found.note, {.priority = 75});
    }
  }
}

} // namespace wolf::anatomy
