#include "modules/dashboard/routes.hpp"

#include "contracts/cerebrum.hpp"
#include "contracts/daemon.hpp"
#include "contracts/host_commands.hpp"
#include "contracts/learn.hpp"
#include "contracts/skills.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

// Takes `start` off the route, if the route begins so and goes on.
bool take(std::string_view& route, std::string_view start) {
  const bool fits = route.starts_with(start) && route.size() > start.size();
  route.remove_prefix(fits ? start.size() : 0);
  return fits;
}

// A value of another type would read as empty, and a rule would lose its check.
template <class Key>
Json checked(const Json& body, std::initializer_list<Key> texts, std::initializer_list<Key> lists) {
  for (const auto& [key, value] : body.members()) {
    const bool is_list = std::count(lists.begin(), lists.end(), std::string_view(key)) > 0;
    if (!is_list && std::count(texts.begin(), texts.end(), std::string_view(key)) == 0) {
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
  const Json options = checked<std::string_view>(body, {"url"}, {"routes"});
  std::vector<std::string> words = {"designqc"};
  if (!options["url"].view().empty()) {
    words.push_back("--url=" + options["url"].string());
  }
  for (const std::string& route : options["routes"].strings()) {
    words.push_back("--routes=" + route);
  }
  return words;
}

std::optional<host::Run::Reply> start_job(std::string_view route, const Json& body,
                                          const std::string& root, Jobs& jobs) {
  if (take(route, "cron/run/")) {
    jobs.start(root, "cron/" + std::string(route), {"cron", "run", "--", std::string(route)});
  } else if (route == "designqc/run") {
    jobs.start(root, "designqc", designqc_command(body));
  } else if (route == "scan") {
    jobs.start(root, "scan", {"scan"});
  } else {
    return std::nullopt;
  }
  return host::Run::Reply{.data = jobs.of(root), .text = "Started."};
}

} // namespace

std::optional<host::Run::Reply> perform(std::string_view route, const Json& body,
                                        const Calls& calls, Jobs& jobs) {
  if (route == "rules") {
    auto rule = from_wire<cerebrum::Remember::Request>(checked<Parameter<cerebrum::Remember>>(
        body, {"text", "section", "replace"},
        {"forbid", "forbid_regex", "forbid_command", "in", "protect", "after", "run"}));
    rule.from_root = true;
    return calls.run<cerebrum::Remember>(rule);
  }
  if (route == "daemon/start") {
    return calls.run<daemon::Control>({.action = "start"});
  }
  if (take(route, "rules/archive/")) {
    return calls.run<cerebrum::Forget>({.id = std::string(route)});
  }
  if (take(route, "proposed-rules/accept/")) {
    return calls.run<learn::Review>({.accept = {std::string(route)}});
  }
  if (take(route, "proposed-rules/reject/")) {
    return calls.run<learn::Review>({.reject = {std::string(route)}});
  }
  if (take(route, "modules/enable/")) {
    return calls.run<host::EnableModule>({.name = std::string(route)});
  }
  if (take(route, "modules/disable/")) {
    return calls.run<host::DisableModule>({.name = std::string(route)});
  }
  if (take(route, "skills/archive/")) {
    return calls.run<skills::Manage>({.action = "archive", .name = std::string(route)});
  }
  if (take(route, "skills/restore/")) {
    return calls.run<skills::Manage>({.action = "restore", .name = std::string(route)});
  }
  if (take(route, "preferences/delete/")) {
    return calls.run<learn::Preferences>({.action = "rm", .id = std::string(route)});
  }
  if (take(route, "cron/retry/")) {
    return calls.run<daemon::Cron>({.action = "retry", .id = std::string(route)});
  }
  return start_job(route, body, calls.root, jobs);
}

} // namespace wolf::dashboard
