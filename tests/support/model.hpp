#pragma once

#include "support/http_server.hpp"
#include "support/project.hpp"

#include <deque>
#include <mutex>

namespace wolf::test {

// An OpenAI-compatible endpoint on loopback, named in the user's config, that gives scripted
// replies.
class Model {
public:
  explicit Model(const Project& project, const std::string& more_settings = "");

  static HttpReply saying(const std::string& text, const std::string& finish_reason = "stop");
  // The last one is given again and again.
  void script(std::deque<HttpReply> replies);
  std::vector<HttpRequest> requests();
  const std::string& url() const { return server_.url(); }

private:
  HttpReply answer(const HttpRequest& request);

  std::mutex mutex_;
  std::deque<HttpReply> replies_{saying("OK")};
  std::vector<HttpRequest> requests_;
  HttpServer server_{[this](const HttpRequest& request) { return answer(request); }};
};

// Waits up to a minute, since a loaded machine is slow, and says whether it came true.
bool eventually(const std::function<bool()>& condition);

} // namespace wolf::test
