#include "modules/dashboard/router.hpp"

#include "modules/dashboard/gate.hpp"
#include "modules/dashboard/routes.hpp"
#include "util/text/format.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

using server::Request;
using server::Response;

constexpr std::string_view api = "/api/";
constexpr std::string_view captures = "designqc/capture/";

Response success(const Json& data) { return {200, data.dump()}; }

Json body_of(const Request& request) {
  Json body = request.body.empty() ? Json::object() : Json::parse(request.body);
  if (!body.is_object()) {
    throw Error("the body must be a JSON object");
  }
  return body;
}

} // namespace

Router::Router(Host host, Entry entry, std::string token)
    : host_(host), entry_(std::move(entry)), token_(std::move(token)),
      usual_root_(host.project_root()), jobs_(host) {}

Response Router::answer(const Request& request) {
  try {
    std::optional<Response> refused = check_source(request);
    return refused ? std::move(*refused) : admit(request);
  } catch (const Error& error) {
    return refusal(422, error.what());
  }
}

Response Router::admit(const Request& request) {
  const bool is_post = request.method == "POST";
  if (!is_post && request.method != "GET") {
    return refusal(405, "the dashboard takes GET and POST");
  }
  if (!request.path.starts_with(api)) {
    return page_file(host_.plugin_folder(), is_post ? "" : request.path);
  }
  const std::string_view route = std::string_view(request.path).substr(api.size());
  if (route == "whoami") {
    return success(Json::object({{"service", "openwolf"}}));
  }
  if (route == "ticket" && is_post && entry_.redeem(request.body)) {
    return success(Json::object({{"token", token_}}));
  }
  if (!has_token(request, token_)) {
    return refusal(401, "the token is missing or wrong; it is in .wolf/dashboard-token");
  }
  const auto named = request.query.find("project");
  const Calls calls{host_, named != request.query.end() ? named->second : usual_root_};
  // A page takes a refused socket for a stopped server, and must hear when its project is back.
  if (route == "live" && !is_post) {
    live_.follow(calls);
    return {.channel = calls.root};
  }
  // These are the ways out of a project that is gone.
  if (route != "projects" && route != "aggregate" && route != "switch" && route != "shutdown") {
    require_known(calls);
  }
  return is_post ? change(route, body_of(request), calls) : read(route, request, calls);
}

Response Router::read(std::string_view route, const Request& request, const Calls& calls) {
  if (route == "jobs") {
    return success(jobs_.of(calls.root));
  }
  if (route.starts_with(captures)) {
    return capture_file(calls.wolf_folder(), route.substr(captures.size()));
  }
  const auto view = std::ranges::find(views(), route, &View::route);
  if (view == views().end()) {
    return refusal(404, text::format("there is no route GET {}", request.path));
  }
  return {200, live_.answer(*view, calls, view->arguments_from(request.query))};
}

Response Router::change(std::string_view route, const Json& body, const Calls& calls) {
  if (route == "switch") {
    require_known({host_, body["root"].string()});
    usual_root_ = body["root"].string();
    return success(Json::object({{"root", usual_root_}}));
  }
  if (route == "shutdown") {
    is_shut_down_ = true;
    return success(Json::object());
  }
  const std::optional<host::Run::Reply> result = perform(route, body, calls, jobs_);
  if (!result) {
    return refusal(404, text::format("there is no route POST {}{}", api, route));
  }
  live_.outdate_all();
  return result->failed ? refusal(422, result->text) : success(to_wire(*result));
}

server::Messages Router::news(const std::set<std::string>& roots) {
  if (jobs_.collect()) {
    live_.outdate_all();
  }
  return live_.news(roots);
}

} // namespace wolf::dashboard
