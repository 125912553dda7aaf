#include "modules/recall/recall/commands.hpp"

#include "contracts/doubts.hpp"
#include "contracts/host.hpp"
#include "modules/recall/recall/anywhere.hpp"
#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/search.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <set>

namespace wolf::recall {
namespace {

std::string place_of(const Json& entry) {
  std::string place =
      text::format("{}{}{}:{}", entry["project"].view(), entry.has("project") ? ":" : "",
                   entry["file"].view(), entry["line"].integer());
  if (entry.has("session")) {
    place += text::format(" ({}, {})", entry["role"].view(), entry["time"].view().substr(0, 10));
  }
  place += open::outdated_mark(entry["outdated"].view());
  return text::one_line(place + open::doubt_mark(entry["doubtful"].view()));
}

// Indented, so that no line of a note can pass for one of ours.
std::string quoted(std::string_view text) {
  return "  " + text::replace_all(text, "\n", "\n  ") + "\n";
}

Result listed(const std::vector<Json>& hits) {
  std::string shown =
      hits.empty() ? "No matches.\n" : "From the project's notes and past conversations:\n";
  for (const Json& hit : hits) {
    shown +=
        text::format("[{}] {:.2f}  {}\n{}", hit["id"].view(), hit["score"].number(), place_of(hit),
                     quoted(hit[hit.has("block") ? "block" : "snippet"].view()));
  }
  return {Json::object({{"local", Json::array_of(hits)}, {"team", Json::array()}}), shown};
}

// A tool's caller sees no warnings.
Result listed_for_tool(const Found& found) {
  Result result = listed(found.hits);
  for (const std::string& problem : found.problems) {
    result.text += text::format("Warning: {}\n", problem);
  }
  return result;
}

Result shown_whole(const Json& entry, std::string_view id) {
  if (entry.is_null()) {
    return {entry,
            text::format("No entry has the id {}. An id changes with its entry's text; "
                         "search for some of its words.",
                         id),
            true};
  }
  const auto whole = [](const Json& each) {
    return text::format("[{}] {}\n{}", each["id"].view(), place_of(each),
                        quoted(each["text"].view()));
  };
  std::string shown = whole(entry);
  shown += entry.has("replaced_by") ? "Replaced by " + whole(entry["replaced_by"]) : "";
  for (const Json& other : entry["cited_by"].items()) {
    shown += text::format("Cited by [{}] {}\n", other["id"].view(), place_of(other));
  }
  for (const Json& other : entry["namesakes"].items()) {
    shown += whole(other);
  }
  return {entry, shown};
}

using OtherProject = host::Projects::Entry;

std::vector<OtherProject> other_projects(const Host& host) {
  std::vector<OtherProject> projects;
  const auto all = call<host::Projects>(host);
  for (const auto& project : all) {
    if (platform::real_path(project.root) != host.project_root()) {
      const bool has_namesake = std::ranges::count(all, project.name, &OtherProject::name) > 1;
      projects.push_back(
          {.root = project.root, .name = has_namesake ? project.root : project.name});
    }
  }
  if (host.project_root() != "/" && has_shared_notes()) {
    projects.push_back({.root = "/", .name = "anywhere"});
  }
  return projects;
}

SearchProject::Reply ask(const Host& host, const OtherProject& project,
                         const Search::Request& arguments) {
  // Else the search for its root would go on upwards.
  if (project.root != "/" && !platform::is_folder(platform::join_path(project.root, ".wolf"))) {
    throw Error(text::format("{} has no .wolf folder", project.root));
  }
  return call_in<SearchProject>(host, project.root, arguments);
}

// Scores of different projects cannot be compared, so their hits are merged by rank.
class Merger {
public:
  explicit Merger(const Host& host) : host_(host) {}

  void add(std::string_view project, const std::vector<Json>& hits) {
    for (size_t rank = 0; rank < hits.size(); ++rank) {
      Json hit = hits[rank];
      // The notes of `openwolf run` hold the conversations of projects too.
      if (hit.has("session") && !turns_
                                     .insert(text::format("{} {} {}", hit["session"].view(),
                                                          hit["line"].integer(), hit["id"].view()))
                                     .second) {
        continue;
      }
      const double own_score = hit["score"].number();
      hit.set("project", project).set("score", rank_score(host_, rank));
      hits_.push_back({{rank, -own_score}, std::move(hit)});
    }
  }

  void ask_for(const OtherProject& project, const Search::Request& arguments) {
    try {
      const SearchProject::Reply answer = ask(host_, project, arguments);
      if (answer.skipped) {
        leave_out(skipped_, "skipped", project, *answer.skipped);
      }
      add(project.name, answer.hits);
    } catch (const Error& error) {
      leave_out(failed_, "could not search", project, error.what());
    }
  }

  Result best(size_t limit) {
    std::ranges::stable_sort(hits_, {}, &Ranked::order);
    std::vector<Json> hits;
    for (size_t at = 0; at < std::min(limit, hits_.size()); ++at) {
      hits.push_back(hits_[at].hit);
    }
    Result result = listed(hits);
    result.data.set("skipped", skipped_).set("failed", failed_);
    return result;
  }

private:
  struct Ranked {
    std::pair<size_t, double> order;
    Json hit;
  };

  void leave_out(Json& list, std::string_view verb, const OtherProject& project,
                 std::string_view reason) {
    list.push(
        Json::object({{"project", project.name}, {"root", project.root}, {"reason", reason}}));
    warn(host_, text::format("{} {}: {}", verb, project.name, reason));
  }

  const Host& host_;
  std::vector<Ranked> hits_;
  std::set<std::string> turns_;
  Json skipped_ = Json::array();
  Json failed_ = Json::array();
};

Result recall_by_id(const Host& host, const Search::Request& arguments) {
  const std::string id = arguments.id;
  const bool everywhere = arguments.all;
  Json entry = everywhere && host.project_root().empty() ? Json() : look_up(host, id);
  for (const OtherProject& project :
       everywhere ? other_projects(host) : std::vector<OtherProject>()) {
    try {
      for (Json& found :
           entry.is_null() ? ask(host, project, arguments).hits : std::vector<Json>()) {
        entry = found.set("project", project.name);
      }
    } catch (const Error& error) {
      warn(host, text::format("could not search {}: {}", project.name, error.what()));
    }
  }
  return shown_whole(entry, id);
}

} // namespace

Result recall(const Host& host, const Search::Request& arguments) {
  if (!arguments.id.empty()) {
    return recall_by_id(host, arguments);
  }
  check(arguments);
  const Found found =
      arguments.all && host.project_root().empty() ? Found() : search(host, arguments);
  Search::Request passed_on = arguments;
  if (!found.not_by_meaning.empty()) {
    warn(host, text::format("searching by keywords instead: {}", found.not_by_meaning));
    passed_on.semantic = false;
    passed_on.hybrid = false;
  }
  if (!arguments.all) {
    return listed(found.hits);
  }
  Merger merger(host);
  const bool is_outside = host.project_root() == "/";
  if (!is_outside) {
    merger.add(platform::file_name_of(host.project_root()), found.hits);
  }
  for (const OtherProject& project : other_projects(host)) {
    merger.ask_for(project, passed_on);
  }
  // Last, since only a project knows which of its conversations are outdated.
  if (is_outside) {
    merger.add("anywhere", found.hits);
  }
  return merger.best(static_cast<size_t>(arguments.limit));
}

SearchProject::Reply recall_in_project(const Host& host, const SearchProject::Request& arguments) {
  if (!arguments.id.empty()) {
    const Json entry = look_up(host, arguments.id);
    return {.hits = entry.is_null() ? std::vector<Json>() : std::vector<Json>(1, entry)};
  }
  const Found found = search(host, arguments, {.may_embed = false});
  return found.not_by_meaning.empty() ? SearchProject::Reply{.hits = found.hits}
                                      : SearchProject::Reply{.skipped = found.not_by_meaning};
}

Result recall_as_tool(const Host& host, const Search::Request& arguments) {
  return arguments.id.empty() ? listed_for_tool(search(host, arguments))
                              : recall_by_id(host, arguments);
}

Result recall_conversations(const Host& host, const Search::Request& arguments) {
  return listed_for_tool(search(host, arguments, {.only_conversations = true}));
}

ListEntries::Reply list_entries(const Host& host, const ListEntries::Request& arguments) {
  Index index(host);
  if (arguments.after <= 0) {
    refresh(host, index, Pace::unhurried());
  }
  return {.entries = index.texts(arguments.after, arguments.limit)};
}

} // namespace wolf::recall
