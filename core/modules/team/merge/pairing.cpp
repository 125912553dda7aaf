#include "modules/team/merge/pairing.hpp"

#include "formats/citation.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

namespace wolf::merge {
namespace {

constexpr size_t no_id = SIZE_MAX;
// For an entry to count as reworded: anywhere, and in the very place of the old one.
constexpr double least_likeness = 0.5;
constexpr double least_likeness_in_place = 0.3;

std::string without_tags(std::string_view entry) {
  const std::string lower = text::lower(entry);
  std::string bare;
  for (size_t at = 0; at < entry.size(); ++at) {
    const std::string_view rest = std::string_view(lower).substr(at);
    if ((rest.starts_with("<private") || rest.starts_with("</private")) &&
        rest.find('>') != rest.npos) {
      at += rest.find('>');
    } else {
      bare += entry[at];
    }
  }
  return bare;
}

// Gives the parts of `right` that have no id those of their like in `left`, from `first_id` on.
class Pairing {
public:
  Pairing(const Numbered& left, Numbered& right, size_t first_id, NoteKind kind)
      : left_(left), right_(right), kind_(kind) {
    for (size_t at = 1; at < left.parts.size(); ++at) {
      if (left.ids[at] >= first_id) {
        free_.insert(at);
      }
    }
  }

  void pair_with_base() {
    pair_in_place(true, &Part::name);
    pair_moved_headings();
    pair_in_place(true, &Part::name);
    pair_entries(true);
    pair_reworded([](size_t, size_t, bool is_in_place) {
      return is_in_place ? least_likeness_in_place : least_likeness;
    });
  }

  // Two new entries are often worded alike. Only one that stands before an entry that both sides
  // added has come the same way, by a squash or a cherry-pick.
  void pair_additions(size_t first_id) {
    pair_in_place(true, &Part::name);
    pair_entries(kind_ == NoteKind::rules);
    pair_reworded([&](size_t from, size_t to, bool is_in_place) {
      const bool precedes_shared = from + 1 < left_.ids.size() && to + 1 < right_.ids.size() &&
                                   left_.ids[from + 1] >= first_id &&
                                   left_.ids[from + 1] == right_.ids[to + 1] &&
                                   !left_.parts[from + 1].is_heading();
      return is_in_place && precedes_shared && !is_row(left_.parts[from]) ? least_likeness : 2.0;
    });
  }

private:
  void pair(size_t from, size_t to) {
    right_.ids[to] = left_.ids[from];
    free_.erase(from);
  }

  // In the order of the file. An empty key pairs with nothing.
  template <class Key> void pair_by(Key key_of) {
    std::map<std::string, std::deque<size_t>> waiting;
    for (const size_t from : free_) {
      waiting[key_of(left_, from)].push_back(from);
    }
    waiting.erase("");
    for (size_t to = 1; to < right_.parts.size(); ++to) {
      const auto found = right_.ids[to] == no_id ? waiting.find(key_of(right_, to)) : waiting.end();
      if (found != waiting.end() && !found->second.empty()) {
        pair(found->second.front(), to);
        found->second.pop_front();
      }
    }
  }

  void pair_in_place(bool headings, std::string Part::*field) {
    pair_by([&](const Numbered& version, size_t at) {
      const Part& part = version.parts[at];
      return part.is_heading() == headings
                 ? std::to_string(version.parent_id(at)) + " " + part.*field
                 : "";
    });
  }

  // Sessions have the same rows and furniture by chance.
  bool can_move(const Part& part) const {
    return !part.is_heading() &&
           (kind_ == NoteKind::rules || !(is_row(part) || is_furniture(part)));
  }

  void pair_entries(bool with_moves) {
    pair_in_place(false, &Part::text);
    pair_in_place(false, &Part::name);
    if (with_moves) {
      pair_by([&](const Numbered& version, size_t at) {
        const Part& part = version.parts[at];
        return can_move(part) && !is_furniture(part) ? part.text : "";
      });
    }
  }

  // By a name that no other heading has, or else by most of their entries.
  void pair_moved_headings() {
    std::map<std::string_view, int> uses;
    for (const Numbered* version : {&left_, &std::as_const(right_)}) {
      for (const Part& part : version->parts) {
        uses[part.name] += part.is_heading() ? 1 : 0;
      }
    }
    pair_by([&](const Numbered& version, size_t at) {
      const Part& part = version.parts[at];
      return part.is_heading() && uses[part.name] == 2 ? part.name : "";
    });
    std::map<std::string_view, size_t> homes;
    std::map<size_t, size_t> sizes;
    for (const Part& part : left_.parts) {
      if (can_move(part) && !is_furniture(part) && free_.contains(part.parent)) {
        homes.emplace(part.text, part.parent);
        ++sizes[part.parent];
      }
    }
    std::map<std::pair<size_t, size_t>, size_t> shared;
    for (const Part& part : right_.parts) {
      const auto home = homes.find(part.text);
      if (home != homes.end() && right_.ids[part.parent] == no_id && free_.contains(home->second) &&
          2 * ++shared[{home->second, part.parent}] > sizes[home->second]) {
        pair(home->second, part.parent);
      }
    }
  }

  // The id of the nearest part before it that is paired.
  size_t anchor_in_left(size_t at) const {
    while (free_.contains(--at)) {
    }
    return left_.ids[at];
  }

  // The most alike first. `least` gives the likeness that a pair must pass.
  template <class Least> void pair_reworded(Least least) {
    struct Old {
      size_t at = 0;
      size_t anchor = 0;
      std::string words;
    };
    std::vector<Old> olds;
    for (const size_t from : free_) {
      if (const Part& part = left_.parts[from]; !part.is_heading() && !part.is_generated) {
        const bool follows_old = !olds.empty() && olds.back().at + 1 == from;
        olds.push_back(
            {from, follows_old ? olds.back().anchor : anchor_in_left(from), words_of(part.text)});
      }
    }
    std::multimap<double, std::pair<size_t, size_t>, std::greater<>> pairs;
    size_t anchor = 0;
    for (size_t to = 1; to < right_.parts.size(); ++to) {
      const Part& part = right_.parts[to];
      anchor = right_.ids[to] == no_id ? anchor : right_.ids[to];
      if (right_.ids[to] != no_id || part.is_heading() || part.is_generated) {
        continue;
      }
      const std::string words = words_of(part.text);
      const std::vector<std::string> hidden = entries_in(part);
      for (const Old& old : olds) {
        const bool is_sibling = left_.parent_id(old.at) == right_.parent_id(to);
        const double needed = least(old.at, to, is_sibling && old.anchor == anchor);
        if (needed < 1 && (is_sibling || (kind_ == NoteKind::rules && !is_furniture(part)))) {
          const double alike =
              std::ranges::count(hidden, old.words) > 0 ? 1 : likeness(old.words, words);
          if (alike > needed) {
            pairs.emplace(alike, std::pair(old.at, to));
          }
        }
      }
    }
    for (const auto& [alike, places] : pairs) {
      if (free_.contains(places.first) && right_.ids[places.second] == no_id) {
        pair(places.first, places.second);
      }
    }
  }

  const Numbered& left_;
  Numbered& right_;
  NoteKind kind_;
  std::set<size_t> free_; // The places in `left_` that are not paired.
};

} // namespace

size_t pair_parts(std::array<Numbered, 3>& versions, NoteKind kind) {
  size_t count = 1;
  const auto number_the_rest = [&](Side side) {
    for (size_t& id : versions[side].ids) {
      id = id == no_id ? count++ : id;
    }
  };
  for (Numbered& version : versions) {
    version.ids.assign(version.parts.size(), no_id);
    version.ids[0] = 0;
  }
  number_the_rest(base);
  const size_t first_new = count;
  Pairing(versions[base], versions[ours], 0, kind).pair_with_base();
  Pairing(versions[base], versions[theirs], 0, kind).pair_with_base();
  number_the_rest(ours);
  Pairing(versions[ours], versions[theirs], first_new, kind).pair_additions(first_new);
  number_the_rest(theirs);
  return count;
}

std::string words_of(std::string_view entry) {
  std::string plain = knowledge::folded(without_tags(entry));
  std::ranges::replace_if(
      plain,
      [](char c) { return static_cast<unsigned char>(c) < 0x80 && !text::is_word(c) && c != '-'; },
      ' ');
  std::string words = " ";
  for (const std::string_view word : text::split(plain, ' ')) {
    const bool is_date = word.size() == 10 && word.find_first_not_of("0123456789-") == word.npos;
    if (!is_date && word.find_first_not_of('-') != word.npos) {
      words.append(word).append(" ");
    }
  }
  return words;
}

double likeness(std::string_view words, std::string_view other_words) {
  size_t shared = 0;
  size_t count = 0;
  for (size_t at = 0, end = 0; (end = words.find(' ', at + 1)) != words.npos; at = end, ++count) {
    shared += text::contains(other_words, words.substr(at, end + 1 - at)) ? 1U : 0U;
  }
  const auto other_count = static_cast<size_t>(std::ranges::count(other_words, ' ')) - 1;
  shared = std::min(shared, other_count);
  return shared == 0
             ? 0
             : static_cast<double>(shared) / static_cast<double>(count + other_count - shared);
}

std::vector<std::string> entries_in(const Part& part) {
  std::vector<std::string> entries;
  if (part.hides) {
    const std::string bare = without_tags(part.text);
    entries.push_back(words_of(bare));
    for (const knowledge::Block& block : knowledge::blocks_of(bare)) {
      entries.push_back(words_of(block.text));
    }
  }
  std::erase(entries, " ");
  return entries;
}

} // namespace wolf::merge
