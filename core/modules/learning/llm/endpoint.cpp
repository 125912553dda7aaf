// An Anthropic- or OpenAI-compatible endpoint.
#include "modules/learning/llm/provider.hpp"

#include "util/http/address.hpp"
#include "util/http/client.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::llm {
namespace {

constexpr int64_t longest_wait_s = 120;

struct Protocol {
  std::string_view name;
  std::string_view base_url;
  std::string_view path;
  std::string_view model;
  std::string_view key_variable;
};

constexpr Protocol anthropic{"anthropic", "https://api.anthropic.com/v1", "/messages",
                             "claude-haiku-4-5-20251001", "ANTHROPIC_API_KEY"};
constexpr Protocol openai{"openai", "https://api.openai.com/v1", "/chat/completions", "gpt-4o-mini",
                          "OPENAI_API_KEY"};

class EndpointProvider final : public Provider {
public:
  explicit EndpointProvider(const Json& config)
      : config_(config), protocol_(config["provider"] == anthropic.name ? anthropic : openai),
        url_(http::url_of(setting("base_url", protocol_.base_url), protocol_.path)),
        key_variable_(setting("api_key_env", protocol_.key_variable)) {
    // A local server gets no key that was meant for the provider.
    needs_key_ = http::checked_address(url_).reach == http::Reach::internet ||
                 !config["api_key_env"].view().empty();
    key_ = needs_key_ ? text::trim(platform::environment(key_variable_.c_str())) : "";
  }

  Json facts() const override {
    return Json::object(
        {{"provider", protocol_.name},
         {"model", setting("model", protocol_.model)},
         {"endpoint", url_},
         {"key", !needs_key_ ? "not needed"
                             : key_variable_ + (key_.empty() ? " is not set" : " is set")}});
  }

  Answer ask(const Question& question) const override {
    if (needs_key_ && key_.empty()) {
      throw Error(text::format("{} needs a key; set {}", url_, key_variable_));
    }
    try {
      return answer_in(Json::parse(body_of_reply(request_for(question))));
    } catch (const Error& error) {
      throw Error(
          text::format("{} failed: {}. Check the [llm] table of your config.", url_, error.what()));
    }
  }

private:
  std::string setting(std::string_view key, std::string_view otherwise) const {
    return std::string(config_[key].view().empty() ? otherwise : text::trim(config_[key].view()));
  }

  http::Request request_for(const Question& question) const {
    const auto message = [](std::string_view role, std::string_view content) {
      return Json::object({{"role", role}, {"content", content}});
    };
    Json body = Json::object(
        {{"model", setting("model", protocol_.model)}, {"max_tokens", config_["max_tokens"]}});
    Json messages = Json::array();
    http::Request request{
        .url = url_, .key = key_, .timeout_ms = config_["timeout_seconds"].integer() * 1000};
    if (&protocol_ == &anthropic) {
      request.key_header = "x-api-key: ";
      request.headers = {"anthropic-version: 2023-06-01"};
    } else {
      body.set("stream", false);
    }
    if (!question.system.empty()) {
      &protocol_ == &anthropic ? body.set("system", question.system)
                               : messages.push(message("system", question.system));
    }
    request.json = body.set("messages", messages.push(message("user", question.prompt))).dump();
    return request;
  }

  std::string body_of_reply(const http::Request& request) const {
    for (int64_t attempt = 1;; ++attempt) {
      const http::Response response = http::send(request);
      if (response.succeeded()) {
        return response.body;
      }
      const int64_t wait_s =
          response.retry_after_s > 0 ? response.retry_after_s : int64_t{1} << (attempt - 1);
      if ((response.status != 429 && response.status < 500) ||
          attempt >= config_["attempts"].integer() || wait_s > longest_wait_s) {
        throw Error(http::failure_of(request, response));
      }
      platform::sleep_ms(wait_s * 1000);
    }
  }

  Answer answer_in(const Json& reply) const {
    if (&protocol_ == &openai) {
      const Json choice = reply["choices"].at(0);
      return {choice["message"]["content"].string(),
              choice["finish_reason"] == "length" || choice["finish_reason"] == "content_filter"};
    }
    Answer answer{"", reply["stop_reason"] == "max_tokens" || reply["stop_reason"] == "refusal" ||
                          reply["stop_reason"] == "model_context_window_exceeded"};
    for (const Json& block : reply["content"].items()) {
      answer.text += block["type"] == "text" ? block["text"].view() : "";
    }
    return answer;
  }

  Json config_;
  const Protocol& protocol_;
  std::string url_;
  std::string key_variable_;
  bool needs_key_ = false;
  std::string key_;
};

} // namespace

std::unique_ptr<Provider> endpoint_provider(const Json& config) {
  return std::make_unique<EndpointProvider>(config);
}

} // namespace wolf::llm
