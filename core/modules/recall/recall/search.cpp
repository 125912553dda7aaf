#include "modules/recall/recall/search.hpp"

#include "contracts/semantic.hpp"
#include "formats/citation.hpp"
#include "formats/lineage.hpp"
#include "modules/recall/recall/caveats.hpp"
#include "modules/recall/recall/excerpt.hpp"
#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/ranking.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace wolf::recall {
namespace {

constexpr size_t most_citing = 12;
constexpr int64_t largest_limit = 1000;
constexpr size_t spare_candidates = 60;
constexpr size_t fused_ranks = 50;
constexpr size_t snippet_characters = 160;

std::vector<Hit> holding_text(const Index& index, std::string_view typed) {
  std::vector<Hit> hits;
  for (Statement rows = index.store().query(
           "SELECT row FROM entries WHERE terms != '' AND instr(text, ?) LIMIT ?",
           {Verbatim{text::trim(typed)}, largest_limit});
       rows.next();) {
    hits.push_back({rows.integer(0), 1});
  }
  return hits;
}

std::vector<Hit> by_keywords(const Index& index, const SearchQuery& query, std::string_view typed,
                             size_t limit) {
  std::vector<Hit> hits;
  // An id is no word of its entry.
  for (const Stored& entry :
       text::contains(typed, "-") ? index.cited(typed) : std::vector<Stored>()) {
    hits.push_back({entry.row, 1});
  }
  if (!hits.empty()) {
    return hits;
  }
  // Punctuation alone, such as "?.", has no terms.
  return query.terms.empty() ? holding_text(index, typed)
                             : ranked(index, query, limit + spare_candidates);
}

std::vector<Hit> by_meaning(const Host& host, const semantic::Rank::Request& request) {
  std::vector<Hit> hits;
  for (const Row row : call<semantic::Rank>(host, request).rows) {
    hits.push_back({row});
  }
  return hits;
}

std::vector<Hit> fused(const Host& host, std::initializer_list<std::vector<Hit>> rankings,
                       size_t depth) {
  std::vector<Hit> hits;
  for (const std::vector<Hit>& ranking : rankings) {
    for (size_t rank = 0; rank < std::min(ranking.size(), depth); ++rank) {
      const auto known = std::ranges::find(hits, ranking[rank].row, &Hit::row);
      Hit& hit = known != hits.end() ? *known : hits.emplace_back(Hit{ranking[rank].row});
      hit.score += rank_score(host, rank);
    }
  }
  std::ranges::stable_sort(hits, std::greater(), &Hit::score);
  return hits;
}

Json describe(const Stored& entry) {
  constexpr std::array<std::string_view, 3> kind_names = {"note", "conversation", "routine"};
  Json shown = Json::object({{"id", entry.id},
                             {"file", entry.source.file},
                             {"line", entry.line},
                             {"text", entry.text},
                             {"kind", kind_names.at(static_cast<size_t>(kind_of(entry.row)))}});
  if (!entry.source.session.empty()) {
    shown.set("agent", entry.source.agent).set("session", entry.source.session);
    shown.set("role", entry.role).set("time", platform::iso_time(entry.time));
  }
  return shown;
}

bool has_title(const Stored& entry) {
  return !knowledge::dated_title(std::string_view(entry.text).substr(0, entry.text.find('\n')))
              .empty();
}

Json describe_hit(const Stored& entry, double score, size_t focus, bool full) {
  Json shown = describe(entry);
  shown.set("score", std::round(score * 1000) / 1000).set("blockLine", entry.line);
  shown.set("snippet", excerpt_of(entry.text, focus, snippet_characters));
  if (entry.source.session.empty()) {
    const auto skipped = std::ranges::count(std::string_view(entry.text).substr(0, focus), '\n');
    shown.set("line", entry.line + skipped);
    if (!has_title(entry)) {
      shown.set("text", text::trim(text::split(entry.text, '\n').at(static_cast<size_t>(skipped))));
    }
  }
  if (full) {
    shown.set("block", entry.text);
  }
  return shown;
}

Json with_caveat(Json shown, const Caveat& caveat) {
  if (!caveat.doubt.empty()) {
    shown.set("doubtful", caveat.doubt);
  }
  if (!caveat.outdated.empty()) {
    shown.set("outdated", caveat.outdated);
  }
  return caveat.successor ? shown.set("replaced_by", describe(*caveat.successor)) : shown;
}

struct Weighed {
  Stored entry;
  double score = 0;
  Caveat caveat{};
};

// The best `limit`, with what may no longer hold ranked lower. An entry that has replaced another
// takes that one's rank, and so is found by the old words too.
std::vector<Weighed> weighed(const Host& host, Index& index, const std::vector<Hit>& hits,
                             size_t limit, Limits limits) {
  Caveats caveats(host, index);
  std::vector<Weighed> all;
  std::set<Row> seen;
  size_t sound = 0;
  const auto add = [&](const Stored& entry, double score) {
    const bool is_wanted = !limits.only_conversations || !entry.source.session.empty();
    if (!is_wanted || !seen.insert(entry.row).second) {
      return std::optional<Stored>();
    }
    const Caveat caveat = caveats.of(entry);
    sound += caveat.weight() == 1 ? 1 : 0;
    all.push_back({entry, score * caveat.weight(), caveat});
    return caveat.successor;
  };
  for (size_t at = 0; at < hits.size() && sound < limit; ++at) {
    const std::optional<Stored> entry = index.at(hits[at].row);
    if (const auto successor = entry ? add(*entry, hits[at].score) : std::nullopt) {
      add(*successor, hits[at].score);
    }
  }
  std::ranges::stable_sort(all, std::greater(), &Weighed::score);
  all.resize(std::min(all.size(), limit));
  return all;
}

Json citing(Index& index, const std::vector<std::string>& ids) {
  Json entries = Json::array();
  for (const std::string& id : ids) {
    const SearchQuery query = parse_query(index, id.substr(2), Typed::prompt);
    for (const Hit& hit : ranked(index, query, most_citing)) {
      if (const auto entry = index.at(hit.row);
          entry && text::contains(text::lower(entry->text), id)) {
        entries.push(
            Json::object({{"id", entry->id}, {"file", entry->source.file}, {"line", entry->line}}));
      }
    }
  }
  return entries;
}

// Every id of the entry in force that `cited` stands for, its present one first; else just that id.
std::vector<std::string> ids_of(const Host& host, const Stored& cited) {
  if (cited.source.file == knowledge::cerebrum_file ||
      cited.source.file == knowledge::cerebrum_archive_file) {
    const std::vector<knowledge::Entry> entries =
        knowledge::read_cerebrum(host.notes().read(knowledge::cerebrum_file).value_or("")).entries;
    const knowledge::Lineage lineage(
        host.notes().read(knowledge::cerebrum_archive_file).value_or(""), entries);
    for (const knowledge::Entry& entry : entries) {
      std::vector<std::string> ids = lineage.other_ids(entry);
      ids.insert(ids.begin(), entry.id);
      if (std::ranges::count(ids, cited.id) > 0) {
        return ids;
      }
    }
  }
  return {cited.id};
}

} // namespace

void check(const Search::Request& request) {
  if (request.limit < 1 || request.limit > largest_limit) {
    throw Error(text::format("the limit must be a number from 1 to {}", largest_limit));
  }
  if (text::trim(request.query).empty()) {
    throw Error("say what to look for, as in: openwolf recall connection pool");
  }
}

double rank_score(const Host& host, size_t rank) {
  return 1 / (host.config()["rrf_k"].number() + static_cast<double>(rank));
}

Found search(const Host& host, const Search::Request& request, Limits limits) {
  check(request);
  const auto limit = static_cast<size_t>(request.limit);
  const size_t depth = std::max(limit, fused_ranks);
  Index index(host);
  Found found;
  found.problems = refresh_and_warn(host, index);
  // Before the snapshot, so that no hook waits for the endpoint.
  std::optional<std::vector<Hit>> similar;
  try {
    if (request.semantic || request.hybrid) {
      similar = by_meaning(host, {request.query, depth, limits.may_embed, index.texts()});
    }
  } catch (const Error& error) {
    found.not_by_meaning = error.what();
  }
  const Snapshot snapshot(index);
  const SearchQuery query = parse_query(index, request.query, Typed::search);
  std::vector<Hit> hits;
  if (!similar || request.hybrid) {
    hits = by_keywords(index, query, request.query, limit);
  }
  if (similar) {
    hits = fused(host, {hits, *similar}, depth);
  }
  for (const auto& [entry, score, caveat] : weighed(host, index, hits, limit, limits)) {
    const size_t focus = best_sentence(index.stemmer(), query, entry.text);
    found.hits.push_back(with_caveat(describe_hit(entry, score, focus, request.full), caveat));
  }
  return found;
}

Json look_up(const Host& host, std::string_view id) {
  Index index(host);
  refresh_and_warn(host, index);
  const std::vector<Stored> entries = index.cited(id);
  if (entries.empty()) {
    return {};
  }
  Json shown = with_caveat(describe(entries.front()), Caveats(host, index).of(entries.front()));
  shown.set("cited_by", citing(index, ids_of(host, entries.front())));
  Json namesakes = Json::array();
  for (const Stored& entry : entries) {
    if (knowledge::folded(entry.text) != knowledge::folded(entries.front().text)) {
      namesakes.push(describe(entry));
    }
  }
  return shown.set("namesakes", namesakes);
}

} // namespace wolf::recall
