#include "modules/index/symbols/search.hpp"

#include "modules/index/symbols/inheritance.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

namespace wolf::symbols {
namespace {

struct Better {
  static std::tuple<double, std::string_view, int64_t> place(const Hit& hit) {
    return {-hit.score(), hit.path, hit.definition ? hit.definition->start_line : 0};
  }
  bool operator()(const Hit& left, const Hit& right) const { return place(left) < place(right); }
};

// Goes from the best kind of match to the worst, and skips whatever cannot make the list.
class Search {
public:
  Search(const Workspace& workspace, const Query& query, size_t limit, Reach reach)
      : host_(workspace.host()), index_(workspace.index()), query_(query), limit_(limit),
        reach_(reach) {}

  Found run() {
    for (const std::string& key : query_.keys()) {
      add_symbols(index_.files_with_key(key), symbol_exact);
    }
    const bool is_exact = !hits_.empty() && hits_.begin()->match.points == symbol_exact.points;
    if (!is_exact && !query_.container().empty()) {
      add_inherited();
    }
    const bool is_quick = reach_ == Reach::quick_if_exact && is_exact;
    if (is_quick) {
      add_files_of_that_name();
    } else if (has_room_for(file_exact)) {
      add_files();
    }
    for (const std::string& key : query_.keys()) {
      if (has_room_for(symbol_prefix)) {
        add_symbols(index_.files_with_key_prefix(key), symbol_prefix);
      }
    }
    if (is_quick) {
      return {{hits_.begin(), hits_.end()}, has_room_for(symbol_substring)};
    }
    if (has_room_for(symbol_substring)) {
      add_symbols(
          index_.files_whose_keys([&](std::string_view keys) { return query_.may_match(keys); }),
          symbol_substring);
    }
    add_described();
    return {{hits_.begin(), hits_.end()}};
  }

private:
  bool has_room_for(Match match, double importance = 1, const std::string& path = "") const {
    return hits_.size() < limit_ ||
           Better()({path, std::nullopt, match, importance}, *hits_.rbegin());
  }

  void add(Hit hit) {
    hits_.insert(std::move(hit));
    if (hits_.size() > limit_) {
      hits_.erase(std::prev(hits_.end()));
    }
  }

  // No symbol of a file that is still unread can match better than `best`.
  void add_symbols(IndexedFiles files, Match best) {
    std::ranges::sort(files, std::greater(), &IndexedFile::importance);
    for (const IndexedFile& file : files) {
      if (!has_room_for(best, file.importance, file.path) || !read_.insert(file.id).second) {
        continue;
      }
      for (Definition& definition : index_.source(file).definitions) {
        if (const Match match = query_.match(definition); match.points > 0) {
          add({file.path, std::move(definition), match, file.importance});
        }
      }
    }
  }

  void add_inherited() {
    for (auto& [heir, file, definition] :
         inherited_members(index_, query_.container(), query_.member())) {
      add({file.path, std::move(definition), symbol_inherited, file.importance, {}, heir});
    }
  }

  // Their descriptions come with the check of the hits.
  void add_files_of_that_name() {
    for (const std::string& stem : std::set{query_.text(), stem_of(query_.text())}) {
      for (const IndexedFile& file : index_.files_with_stem(stem)) {
        if (query_.match_file(file.path, "").points == file_exact.points) {
          add({file.path, std::nullopt, file_exact, file.importance});
        }
      }
    }
  }

  void add_files() {
    for (const anatomy::IndexedText& file :
         call<anatomy::Search>(host_, {.text = query_.text()}).files) {
      const Match match = query_.match_file(file.path, file.description);
      if (match.points > 0 && has_room_for(match)) {
        const std::optional<IndexedFile> known = index_.file(file.path);
        Hit hit{file.path, std::nullopt, match, known ? known->importance : 0, file};
        if (match.points == description_substring.points) {
          described_.push_back(std::move(hit));
        } else {
          add(std::move(hit));
        }
      }
    }
  }

  // A description often just names the file's symbols, and then says nothing new.
  void add_described() {
    const Paths listed = paths_of(hits_);
    for (Hit& hit : described_) {
      if (std::ranges::find(listed, hit.path) == listed.end()) {
        add(std::move(hit));
      }
    }
  }

  Host host_;
  const Index& index_;
  const Query& query_;
  size_t limit_;
  Reach reach_;
  std::multiset<Hit, Better> hits_;
  std::vector<Hit> described_;
  std::unordered_set<int64_t> read_;
};

// False if a file has changed since it was indexed.
bool confirm(const Workspace& workspace, std::vector<Hit>& hits) {
  const Paths paths = paths_of(hits);
  const std::set<std::string> distinct(paths.begin(), paths.end());
  Verified verified = workspace.verify({distinct.begin(), distinct.end()});
  for (Hit& hit : hits) {
    hit.file = verified.files[hit.path];
  }
  return !verified.changed;
}

} // namespace

double Hit::score() const {
  if (!definition) {
    return match.points + 8 * importance;
  }
  const bool is_signature =
      definition->is_signature || path.ends_with(".pyi") ||
      text::is_listed(path.substr(std::min(path.rfind(".d."), path.size())), ".d.ts .d.mts .d.cts");
  // These stay below a plain definition in the least important file.
  return is_signature           ? match.points - 2 + importance / 2
         : definition->is_inner ? match.points - 1 + importance / 2
                                : match.points + 8 * importance;
}

bool Hit::is_as_good_as(const Hit& best) const {
  return definition && match.points == best.match.points &&
         (!definition->is_inner || best.definition->is_inner || best.definition->is_signature);
}

std::vector<Hit> search(const Workspace& workspace, const Query& query, size_t limit) {
  return Search(workspace, query, limit, Reach::everything).run().hits;
}

Found search_current(const Workspace& workspace, const Query& query, size_t limit, Reach reach) {
  const bool was_empty = workspace.index().is_empty();
  workspace.catch_up();
  Found found = was_empty ? Found{} : Search(workspace, query, limit, reach).run();
  // Looser hits must not hide a new symbol of that very name, unless the check would be slow.
  const int least = reach == Reach::everything ? symbol_exact.points : 0;
  if (!found.hits.empty() && found.hits.front().match.points >= least &&
      confirm(workspace, found.hits)) {
    return found;
  }
  // A change that no hook saw seldom comes alone: a checkout may have moved the symbol elsewhere.
  workspace.refresh();
  constexpr int most_tries = 5;
  for (int tries = 0; tries < most_tries; ++tries) {
    found = Search(workspace, query, limit, reach).run();
    if (confirm(workspace, found.hits)) {
      return found;
    }
  }
  throw Error("the files keep changing; try again, or run `openwolf scan`");
}

} // namespace wolf::symbols
