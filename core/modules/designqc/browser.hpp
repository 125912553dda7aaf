// A headless browser with a temporary profile, spoken to in the DevTools protocol over a pipe.
#pragma once

#include "modules/designqc/waiting.hpp"
#include "util/platform/supervised.hpp"

#include <openwolf/json.hpp>

#include <functional>
#include <optional>
#include <string>

namespace wolf::designqc {

// One page cannot be captured; the others still may.
struct PageError : Error {
  using Error::Error;
};

// `configured` is the setting chrome_path. Throws Error if there is no browser.
std::string find_browser(const std::string& configured);

class Browser {
public:
  // The folder `scratch` goes with the browser.
  Browser(const std::string& program, const std::string& scratch);

  // None if no answer comes in time. Throws PageError for a refusal, and Error if the browser ends.
  std::optional<Json> call(std::string_view method, const Json& parameters,
                           const std::string& session, const Deadline& deadline);
  // Gives the id that the answer will have.
  int64_t send(std::string_view method, const Json& parameters, const std::string& session);
  // Only hears events.
  void listen(const Deadline& deadline) { await(0, deadline); }

  std::function<void(const Json& event)> on_event;

private:
  std::optional<Json> await(int64_t id, const Deadline& deadline);
  [[noreturn]] void fail(std::string_view what) const;

  std::string program_;
  platform::Supervised process_;
  std::string received_;
  int64_t last_id_ = 0;
};

} // namespace wolf::designqc
