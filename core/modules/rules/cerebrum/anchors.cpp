#include "modules/rules/cerebrum/anchors.hpp"

#include "modules/rules/cerebrum/mentions.hpp"
#include "modules/rules/cerebrum/reach.hpp"
#include "modules/rules/cerebrum/symbol_mentions.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/roots.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>

namespace wolf::cerebrum {
namespace {

using knowledge::CheckKind;

constexpr std::string_view generated_folders =
    ".git .wolf node_modules vendor dist build out target coverage generated __generated__";
constexpr std::string_view refusals = " never | don't | don’t | do not | not | no | avoid ";
constexpr std::string_view making =
    " create | recreate | re-create | add | re-add | make | reintroduce | restore | bring back ";
constexpr std::string_view using_words = " use | import | using ";
constexpr std::string_view past_words =
    "was removed|were removed|been removed|we removed|was deleted|were deleted|been deleted|"
    "we deleted|renamed|moved to|moved from|no longer|is gone|are gone|used to "
    "be|formerly|replaced|"
    "the old |deprecated";
constexpr size_t most_doubts = 3;

// The few words that lead up to the name's first mention, in lower case and between spaces.
std::string words_before(std::string_view prose, std::string_view name) {
  constexpr size_t reach = 40;
  std::string_view before = prose.substr(0, prose.find(name));
  before.remove_prefix(before.size() - std::min(before.size(), reach));
  before.remove_prefix(before.find_last_of(".,;:(") + 1);
  return " " +
         text::replace_all(text::lower(before.substr(0, before.find_last_not_of('`') + 1)), "*",
                           "") +
         " ";
}

bool is_checked_for(const knowledge::Entry& entry, std::string_view name) {
  return std::ranges::any_of(entry.checks, [&](const knowledge::Check& check) {
    return check.kind != CheckKind::glob && check.kind != CheckKind::after &&
           check.kind != CheckKind::run && text::contains(check.pattern, name);
  });
}

std::vector<std::string> paths_named_by(const knowledge::Entry& entry) {
  std::vector<std::string> paths = mentioned_paths(entry.text);
  std::erase_if(paths, [](const std::string& path) { return platform::is_absolute(path); });
  for (const CheckKind kind : {CheckKind::glob, CheckKind::protect, CheckKind::after}) {
    for (const std::string& glob : places_in(entry.checks, kind)) {
      if (glob.find_first_of("*?[!") == text::npos) {
        paths.push_back(glob.substr(glob.starts_with('/') ? 1 : 0));
      }
    }
  }
  for (std::string& path : paths) {
    path = platform::normal_path(path);
  }
  std::erase_if(paths, [](const std::string& path) {
    return path.size() < 3 || path.size() > 255 || path.starts_with("..") ||
           is_generated_path(path);
  });
  return paths;
}

bool is_explained(const Anchor& lost, const Anchors& anchors) {
  const auto is_successor = [&](const Anchor& other) {
    return other.name != lost.name &&
           (other.name == lost.successor || other.home == lost.successor);
  };
  return lost.successor.empty() ? lost.is_shunned || lost.is_passing
                                : std::ranges::any_of(anchors, [&](const Anchor& other) {
                                    return other.is_file == lost.is_file && is_successor(other);
                                  });
}

} // namespace

bool is_generated_path(std::string_view path) {
  return text::any_of_list(platform::parent_of(path), '/', [](std::string_view folder) {
    return !folder.empty() && text::is_listed(folder, generated_folders);
  });
}

Anchors anchors_of(const knowledge::Entry& entry) {
  const std::vector<std::string> paths = paths_named_by(entry);
  Anchors anchors;
  std::string beside = "/";
  const auto add = [&](const std::string& name, bool is_file) {
    const std::string before =
        text::contains(entry.text, name) ? words_before(entry.text, name) : "";
    const bool is_refused = text::contains_any(before, refusals);
    // "Never add logging to x.js" is about a file that is there.
    const bool is_unwanted = is_refused && text::contains_any(before, making) &&
                             !text::contains_any(before, " to | in | into | inside | for | of ");
    if (!is_unwanted && std::ranges::count(anchors, name, &Anchor::name) == 0) {
      anchors.push_back({.name = name,
                         .is_file = is_file,
                         .beside = is_file ? "" : beside,
                         .is_shunned = is_checked_for(entry, name) ||
                                       (is_refused && text::contains_any(before, using_words) &&
                                        !text::contains(before, " in ")) ||
                                       text::contains_any(before, " instead of | avoid "),
                         .is_history = text::contains_any(text::lower(entry.text), past_words)});
    }
  };
  for (const std::string& path : paths) {
    add(path, true);
    beside.append(platform::file_name_of(path)).append("/");
  }
  for (const SymbolMention& mention : mentioned_symbols(entry.text)) {
    // The "user_store" of src/user_store.py is no symbol.
    if (std::ranges::none_of(paths, [&](const std::string& path) {
          return text::contains(path, "/") && text::contains(path, mention.name) &&
                 !uses_name(text::replace_all(entry.text, path, ""), mention.name);
        })) {
      add(mention.name, false);
    }
  }
  return anchors;
}

bool names_home(const Anchor& symbol) {
  return !symbol.home.empty() &&
         text::contains(symbol.beside, text::format("/{}/", platform::file_name_of(symbol.home)));
}

std::string reason_for_doubt(const Anchors& anchors) {
  std::vector<std::string> reasons;
  for (const Anchor& anchor : anchors) {
    // If its file has gone too, that says it all.
    const bool went_with_file = !anchor.is_file && std::ranges::any_of(anchors, [&](auto& file) {
      return file.is_file && file.is_lost && file.home == anchor.home &&
             (anchor.successor.empty() || anchor.successor == file.successor);
    });
    if (!anchor.is_lost || went_with_file || is_explained(anchor, anchors) ||
        reasons.size() == most_doubts) {
      continue;
    }
    const std::string& next = anchor.successor;
    const bool has_moved = !anchor.is_file && text::contains(next, ".");
    reasons.push_back(
        has_moved ? text::format("`{}` has moved to `{}`", anchor.name, next)
                  : text::format("`{}` is gone{}{}", anchor.name,
                                 anchor.is_file ? "" : " from " + anchor.home,
                                 next.empty() ? "" : text::format(", probably now `{}`", next)));
  }
  return text::join(reasons, "; ");
}

} // namespace wolf::cerebrum
