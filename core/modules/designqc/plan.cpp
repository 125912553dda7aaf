#include "modules/designqc/plan.hpp"

#include "modules/designqc/routes.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::designqc {
namespace {

bool is_url(std::string_view word) {
  return text::starts_with_ignoring_case(word, "http://") ||
         text::starts_with_ignoring_case(word, "https://");
}

void require_within(const Json& value, std::string_view option, int64_t least, int64_t most) {
  if (value.integer() < least || value.integer() > most) {
    throw Error(text::format("{} must be from {} to {}", option, least, most));
  }
}

std::vector<Viewport> viewports_from(const Json& setting, bool widest_only) {
  std::vector<Viewport> viewports;
  for (const std::string& item : setting.strings()) {
    viewports.push_back(viewport_from(item));
    if (std::ranges::count(viewports, viewports.back().name, &Viewport::name) > 1) {
      throw Error(
          text::format("designqc.viewports names '{}' twice; rename one", viewports.back().name));
    }
  }
  if (viewports.empty()) {
    throw Error("designqc.viewports is empty; add one such as desktop=1440x900");
  }
  return widest_only ? std::vector{std::ranges::max(viewports, {}, &Viewport::width)} : viewports;
}

void add_to_plan(Plan& plan, std::string route) {
  if (is_url(route)) {
    throw Error(text::format("{} is not a route; pass it as --url", route));
  }
  route.insert(0, route.starts_with('/') ? "" : "/");
  if (std::ranges::count(plan.routes, route) == 0) {
    plan.routes.push_back(route);
  }
}

// A URL with a path is the page to capture, unless routes are given to go under it.
void set_url(Plan& plan, const std::string& url) {
  const size_t host = url.find("//") + 2;
  const size_t path = std::min(url.find_first_of("/?#", host), url.size());
  if (!is_url(url) || path == host) {
    throw Error("--url must start with http:// or https:// and name a host");
  }
  plan.url = url.substr(0, url.find_last_not_of('/') + 1);
  if (plan.routes.empty() && plan.url.size() > path) {
    add_to_plan(plan, url.substr(path));
    plan.url.resize(path);
  }
}

void add_discovered(Plan& plan, const std::string& folder) {
  const Routes found = discover_routes(folder);
  plan.routes = found.pages;
  for (const auto& [what, routes] : {std::pair("dynamic routes", &found.dynamic),
                                     {"API routes", &found.api},
                                     {"files named like components", &found.components}}) {
    if (!routes->empty()) {
      plan.notes.push_back(text::format("Skipped {}: {}.{}", what, some_of(*routes),
                                        routes == &found.api ? "" : " Name pages with --routes."));
    }
  }
}

} // namespace

std::string some_of(std::vector<std::string> items) {
  const size_t more = items.size() - std::min<size_t>(items.size(), 8);
  items.resize(items.size() - more);
  return text::join(items, ", ") + (more > 0 ? text::format(" and {} more", more) : "");
}

Plan plan_of(const Json& arguments, const Json& config, const std::string& folder) {
  require_within(arguments["quality"], "--quality", 1, 100);
  require_within(arguments["max_width"], "--max-width", 100, 8000);
  Plan plan;
  plan.viewports = viewports_from(config["viewports"], arguments["desktop_only"].boolean());
  std::string url = arguments["url"].string();
  if (const std::string target = arguments["target"].string(); target.starts_with('/')) {
    add_to_plan(plan, target);
  } else if (is_url(target) && url.empty()) {
    url = target;
  } else if (!target.empty()) {
    plan.notes.push_back(text::format(
        "'{}' has no effect: a target is a route that starts with /, or the only URL.", target));
  }
  for (const std::string& route : arguments["routes"].strings()) {
    add_to_plan(plan, route);
  }
  if (!url.empty()) {
    set_url(plan, url);
  }
  if (plan.routes.empty()) {
    add_discovered(plan, folder);
  }
  return plan;
}

} // namespace wolf::designqc
