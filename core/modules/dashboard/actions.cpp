#include "modules/dashboard/actions.hpp"

#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

struct Action {
  std::string_view route; // With `subject`, its start; the rest is that argument.
  std::string_view call;
  std::string_view subject{};
  std::string_view verb{}; // The command's `action` argument.
};

constexpr Action actions[] = {{"rules/archive/", "forget", "id"},
                              {"modules/enable/", "modules enable", "name"},
                              {"modules/disable/", "modules disable", "name"},
                              {"skills/archive/", "skills", "name", "archive"},
                              {"skills/restore/", "skills", "name", "restore"},
                              {"preferences/delete/", "memory", "id", "rm"},
                              {"cron/retry/", "cron", "id", "retry"},
                              {"daemon/start", "daemon", "", "start"}};

// Takes `start` off the route, if the route begins so and goes on.
bool take(std::string_view& route, std::string_view start) {
  const bool fits = route.starts_with(start) && route.size() > start.size();
  route.remove_prefix(fits ? start.size() : 0);
  return fits;
}

// A value of another type would read as empty, and a rule would lose its check.
Json checked(const Json& body, std::initializer_list<std::string_view> texts,
             std::initializer_list<std::string_view> lists) {
  for (const auto& [key, value] : body.members()) {
    const bool is_list = std::ranges::count(lists, key) > 0;
    if (!is_list && std::ranges::count(texts, key) == 0) {
      throw Error(text::format("this route takes no '{}'", key));
    }
    if (is_list ? !value.is_array() || !std::ranges::all_of(value.items(), &Json::is_string)
                : !value.is_string()) {
      throw Error(text::format("'{}' must be {}", key, is_list ? "a list of strings" : "a string"));
    }
  }
  return body;
}

std::vector<std::string> designqc_command(const Json& body) {
  const Json options = checked(body, {"url"}, {"routes"});
  std::vector<std::string> words = {"designqc"};
  if (!options["url"].view().empty()) {
    words.push_back("--url=" + options["url"].string());
  }
  for (const std::string& route : options["routes"].strings()) {
    words.push_back("--routes=" + route);
  }
  return words;
}

std::optional<Json> start_job(std::string_view route, const Json& body, const std::string& root,
                              Jobs& jobs) {
  if (take(route, "cron/run/")) {
    jobs.start(root, "cron/" + std::string(route), {"cron", "run", "--", std::string(route)});
  } else if (route == "designqc/run") {
    jobs.start(root, "designqc", designqc_command(body));
  } else if (route == "scan") {
    jobs.start(root, "scan", {"scan"});
  } else {
    return std::nullopt;
  }
  return Json::object({{"data", jobs.of(root)}, {"text", "Started."}, {"failed", false}});
}

} // namespace

std::optional<Json> perform(std::string_view route, const Json& body, const Calls& calls,
                            Jobs& jobs) {
  if (route == "rules") {
    return calls.run("remember", checked(body, {"text", "section", "replace"},
                                         {"forbid", "forbid_regex", "forbid_command", "in"})
                                     .set("from_root", true));
  }
  for (const std::string_view verdict : {"accept", "reject"}) {
    if (take(route, text::format("proposed-rules/{}/", verdict))) {
      return calls.run("learn review", Json::object({{verdict, Json::array({route})}}));
    }
  }
  for (const Action& action : actions) {
    if (action.subject.empty() ? route == action.route : take(route, action.route)) {
      Json arguments = Json::object({{"action", action.verb}});
      return calls.run(action.call,
                       action.subject.empty() ? arguments : arguments.set(action.subject, route));
    }
  }
  return start_job(route, body, calls.root(), jobs);
}

} // namespace wolf::dashboard
