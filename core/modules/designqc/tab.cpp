#include "modules/designqc/tab.hpp"

#include "util/text/format.hpp"
#include "util/text/utf8.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <algorithm>

namespace wolf::designqc {
namespace {

constexpr int64_t quiet_ms = 500;
constexpr int64_t narrowest_tablet = 768;
// A short time to settle must not cut off the work of a busy browser.
constexpr int64_t least_call_seconds = 15;

std::string decoded(std::string_view encoded) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::string bytes(encoded.substr(0, encoded.find('=')).size() * 3 / 4, '\0');
  std::copy_n(Bytes(encoded.data()), bytes.size(), bytes.begin());
  return bytes;
}

// Streams stay open by design, and a worker's script is reported as finished only to the worker.
bool is_awaited(const Json& request) {
  const std::string type = request["type"].string();
  return type != "EventSource" && type != "Media" && type != "Ping" && type != "Other" &&
         !request["loaderId"].view().empty();
}

std::string without_query(const Json& url) {
  const std::string_view address = url.view().substr(0, url.view().find_first_of("?#"));
  return text::shortened(address.substr(0, address.find_last_not_of('/') + 1), 120);
}

} // namespace

Tab::~Tab() {
  browser_.on_event = nullptr;
  browser_.send("Target.disposeBrowserContext", Json::object({{"browserContextId", context_}}), "");
}

Json Tab::call(std::string_view method, const Json& parameters) {
  const int64_t seconds = std::max(options_.timeout_seconds, least_call_seconds);
  const std::optional<Json> result =
      browser_.call(method, parameters, session_, Deadline(seconds * 1000));
  if (!result) {
    throw PageError(
        text::format("the page did not respond for {} s; a script may be in a loop", seconds));
  }
  return *result;
}

Json Tab::run(std::string_view expression) {
  const std::string code =
      text::format("{}.{}", options_.script.substr(0, options_.script.rfind(';')), expression);
  const Json answer =
      call("Runtime.evaluate",
           Json::object({{"expression", code}, {"awaitPromise", true}, {"returnByValue", true}}));
  if (answer.has("exceptionDetails")) {
    throw PageError("the page cannot be scrolled: " +
                    text::shortened(answer["result"]["description"].view(), 200));
  }
  return answer["result"]["value"];
}

void Tab::open(const Viewport& viewport) {
  context_ = call("Target.createBrowserContext")["browserContextId"].string();
  call("Browser.setDownloadBehavior",
       Json::object({{"behavior", "deny"}, {"browserContextId", context_}}));
  frame_ = call("Target.createTarget",
                Json::object({{"url", "about:blank"}, {"browserContextId", context_}}))["targetId"]
               .string();
  session_ = call("Target.attachToTarget",
                  Json::object({{"targetId", frame_}, {"flatten", true}}))["sessionId"]
                 .string();
  const double scale = static_cast<double>(std::min(options_.max_width, viewport.width)) /
                       static_cast<double>(viewport.width);
  call("Emulation.setDeviceMetricsOverride",
       Json::object({{"width", viewport.width},
                     {"height", viewport.height},
                     {"deviceScaleFactor", scale},
                     {"mobile", viewport.width < narrowest_tablet}}));
  call("Page.enable");
  call("Network.enable");
  browser_.on_event = [this](const Json& event) {
    if (event["sessionId"] == session_) {
      hear(event["method"].view(), event["params"]);
    }
  };
}

void Tab::hear(std::string_view method, const Json& parameters) {
  const bool is_main = parameters["frameId"] == frame_;
  const std::string request = parameters["requestId"].string();
  if (method == "Page.javascriptDialogOpening") {
    browser_.send("Page.handleJavaScriptDialog", Json::object({{"accept", false}}), session_);
  } else if (method == "Network.requestWillBeSent" && is_main && is_awaited(parameters)) {
    if (parameters["type"] == "Document") {
      loading_.clear();
      first_url_ = first_url_.empty() ? without_query(parameters["request"]["url"]) : first_url_;
    }
    loading_[request] = parameters["request"]["url"];
  } else if (method == "Network.responseReceived" && is_main && parameters["type"] == "Document") {
    response_ = parameters["response"];
    is_loaded_ = false;
  } else if (method == "Page.loadEventFired" || loading_.contains(request)) {
    is_loaded_ = is_loaded_ || request.empty();
    if (parameters["type"] == "Document" && !parameters["canceled"].boolean()) {
      failure_ = parameters["errorText"].string();
    }
    if (method == "Network.loadingFinished" || method == "Network.loadingFailed") {
      loading_.erase(request);
    }
    quiet_ = Deadline(quiet_ms);
  }
}

void Tab::navigate(const std::string& url, const Deadline& deadline) {
  const std::optional<Json> outcome =
      browser_.call("Page.navigate", Json::object({{"url", url}}), session_, deadline);
  if (!outcome) {
    throw PageError(text::format("the server did not answer within {} s "
                                 "(designqc.page_timeout_seconds)",
                                 options_.timeout_seconds));
  }
  if (outcome->has("errorText") && response_["status"].integer() < 400) {
    throw PageError(text::format("it did not load ({})", (*outcome)["errorText"].view()));
  }
}

bool Tab::settles(const Deadline& deadline) {
  while (!is_loaded_ || !loading_.empty() || !quiet_.has_passed()) {
    if (const int64_t status = response_["status"].integer(); status >= 400) {
      throw PageError(text::format("the server answered HTTP {}", status));
    }
    if (!failure_.empty()) {
      throw PageError(text::format("it led to a page that did not load ({})", failure_));
    }
    if (deadline.has_passed()) {
      return false;
    }
    browser_.listen(Deadline(50));
  }
  return true;
}

Shots Tab::capture(const std::string& url, const Viewport& viewport, size_t most_images) {
  open(viewport);
  const Deadline deadline(options_.timeout_seconds * 1000);
  navigate(url, deadline);
  Shots shots;
  if (!settles(deadline)) {
    shots.remarks.push_back(text::format(
        "it did not settle within {} s ({}), and is shown as it was then", options_.timeout_seconds,
        loading_.empty() ? "it keeps making requests"
                         : "still loading " + without_query(loading_.begin()->second)));
  }
  if (first_url_ != without_query(response_["url"])) {
    shots.remarks.push_back("it led to " + without_query(response_["url"]));
  }
  // On a phone, a page that is too wide scrolls whole only when zoomed out, which shows that fault.
  call("Emulation.setPageScaleFactor", Json::object({{"pageScaleFactor", 0.25}}));
  run("show(0)");
  const Json size = run("measure()");
  const Extent extent{size["height"].integer(), size["window"].integer(),
                      size["covered"].integer()};
  shots.sections = section_count(extent);
  for (size_t index = 0; index < std::min(shots.sections, most_images); ++index) {
    run(text::format("show({})", section_top(extent, index)));
    const Json image = call("Page.captureScreenshot",
                            Json::object({{"format", "jpeg"}, {"quality", options_.quality}}));
    shots.images.push_back(decoded(image["data"].view()));
  }
  return shots;
}

} // namespace wolf::designqc
