#include "support/model.hpp"

#include "util/platform/clock.hpp"
#include "util/text/format.hpp"

namespace wolf::test {

Model::Model(const Project& project, const std::string& more_settings) {
  project.write(
      project.home() + "/.openwolf/config.toml",
      text::format("[llm]\nprovider = \"openai\"\nbase_url = \"{}/v1\"\n{}", url(), more_settings));
}

HttpReply Model::saying(const std::string& text, const std::string& finish_reason) {
  const Json choice = Json::object(
      {{"message", Json::object({{"content", text}})}, {"finish_reason", finish_reason}});
  return {200, Json::object({{"choices", Json::array({choice})}}).dump()};
}

void Model::script(std::deque<HttpReply> replies) {
  const std::scoped_lock lock(mutex_);
  replies_ = std::move(replies);
}

std::vector<HttpRequest> Model::requests() {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

HttpReply Model::answer(const HttpRequest& request) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back(request);
  HttpReply reply = replies_.front();
  if (replies_.size() > 1) {
    replies_.pop_front();
  }
  return reply;
}

bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 1200; ++tries) {
    if (condition()) {
      return true;
    }
    platform::sleep_ms(50);
  }
  return false;
}

} // namespace wolf::test
