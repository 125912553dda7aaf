#include "modules/recall/recall/commands.hpp"

#include "modules/recall/recall/freshness.hpp"
#include "modules/recall/recall/search.hpp"
#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::recall {
namespace {

std::string place_of(const Json& entry) {
  std::string place =
      text::format("{}{}{}:{}", entry["project"].view(), entry.has("project") ? ":" : "",
                   entry["file"].view(), entry["line"].integer());
  if (entry.has("session")) {
    place += text::format(" ({}, {})", entry["role"].view(), entry["time"].view().substr(0, 10));
  }
  return text::one_line(place);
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

struct OtherProject {
  std::string name;
  std::string root;
};

std::vector<OtherProject> other_projects(const Host& host) {
  std::vector<OtherProject> projects;
  const std::vector<Json> all = host.invoke("host.projects").items();
  for (const Json& project : all) {
    if (platform::real_path(project["root"].view()) != host.project_root()) {
      const bool has_namesake = std::ranges::count_if(all, [&](const Json& each) {
                                  return each["name"] == project["name"];
                                }) > 1;
      projects.push_back(
          {project[has_namesake ? "root" : "name"].string(), project["root"].string()});
    }
  }
  return projects;
}

Json ask(const Host& host, const OtherProject& project, const Json& arguments) {
  // Else the search for its root would go on upwards.
  if (!platform::is_folder(platform::join_path(project.root, ".wolf"))) {
    throw Error(text::format("{} has no .wolf folder", project.root));
  }
  return host.invoke("host.run", Json::object({{"name", "recall.project"},
                                               {"project", project.root},
                                               {"arguments", arguments}}))["data"];
}

// Scores of different projects cannot be compared, so their hits are merged by rank.
class Merger {
public:
  explicit Merger(const Host& host) : host_(host) {}

  void add(std::string_view project, const std::vector<Json>& hits) {
    for (size_t rank = 0; rank < hits.size(); ++rank) {
      Json hit = hits[rank];
      const double own_score = hit["score"].number();
      hit.set("project", project).set("score", rank_score(host_, rank));
      hits_.push_back({{rank, -own_score}, std::move(hit)});
    }
  }

  void ask_for(const OtherProject& project, const Json& arguments) {
    try {
      const Json answer = ask(host_, project, arguments);
      if (answer.has("skipped")) {
        leave_out(skipped_, "skipped", project, answer["skipped"].view());
      }
      add(project.name, answer["hits"].items());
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
  Json skipped_ = Json::array();
  Json failed_ = Json::array();
};

Result recall_by_id(const Host& host, const Json& arguments) {
  const std::string id = arguments["id"].string();
  const bool everywhere = arguments["all"].boolean();
  Json entry = everywhere && host.project_root().empty() ? Json() : look_up(host, id);
  for (const OtherProject& project :
       everywhere ? other_projects(host) : std::vector<OtherProject>()) {
    try {
      if (Json found = entry.is_null() ? ask(host, project, arguments) : Json(); !found.is_null()) {
        entry = found.set("project", project.name);
      }
    } catch (const Error& error) {
      warn(host, text::format("could not search {}: {}", project.name, error.what()));
    }
  }
  return shown_whole(entry, id);
}

} // namespace

Result recall(const Host& host, const Json& arguments) {
  if (!arguments["id"].view().empty()) {
    return recall_by_id(host, arguments);
  }
  const Request request = request_of(arguments);
  const bool everywhere = arguments["all"].boolean();
  const Found found = everywhere && host.project_root().empty() ? Found() : search(host, request);
  Json passed_on = arguments;
  if (!found.not_by_meaning.empty()) {
    warn(host, text::format("searching by keywords instead: {}", found.not_by_meaning));
    passed_on.set("semantic", false).set("hybrid", false);
  }
  if (!everywhere) {
    return listed(found.hits);
  }
  Merger merger(host);
  merger.add(platform::file_name_of(host.project_root()), found.hits);
  for (const OtherProject& project : other_projects(host)) {
    merger.ask_for(project, passed_on);
  }
  return merger.best(request.limit);
}

Result recall_in_project(const Host& host, const Json& arguments) {
  if (!arguments["id"].view().empty()) {
    return {look_up(host, arguments["id"].view())};
  }
  Request request = request_of(arguments);
  request.may_embed = false;
  const Found found = search(host, request);
  return {found.not_by_meaning.empty() ? Json::object({{"hits", Json::array_of(found.hits)}})
                                       : Json::object({{"skipped", found.not_by_meaning}})};
}

Result recall_as_tool(const Host& host, const Json& arguments) {
  return arguments["id"].view().empty() ? listed_for_tool(search(host, request_of(arguments)))
                                        : recall_by_id(host, arguments);
}

Result recall_conversations(const Host& host, const Json& arguments) {
  Request request = request_of(arguments);
  request.only_conversations = true;
  return listed_for_tool(search(host, request));
}

Result list_entries(const Host& host, const Json& arguments) {
  Index index(host);
  if (arguments["after"].integer() <= 0) {
    refresh(host, index, Pace::unhurried());
  }
  Json entries = Json::array();
  const int64_t limit = arguments["limit"].is_null() ? -1 : arguments["limit"].integer();
  for (Statement rows = index.store().query(
           "SELECT row, text FROM entries WHERE row > ? AND terms != '' ORDER BY row LIMIT ?",
           {arguments["after"].integer(), limit});
       rows.next();) {
    entries.push(Json::object({{"row", rows.integer(0)}, {"text", rows.view(1)}}));
  }
  return {Json::object({{"entries", entries}})};
}

} // namespace wolf::recall
