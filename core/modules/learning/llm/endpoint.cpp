// An Anthropic- or OpenAI-compatible endpoint.
#include "modules/learning/llm/provider.hpp"

#include "util/http/address.hpp"
#include "util/http/client.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

namespace wolf::llm {
namespace {

constexpr int64_t longest_wait_s = 120;

struct Protocol {
  std::string_view base_url;
  std::string_view path;
  std::string_view model;
  std::string_view key_variable;
};

constexpr Protocol anthropic{"https://api.anthropic.com/v1", "/messages",
                             "claude-haiku-4-5-20251001", "ANTHROPIC_API_KEY"};
constexpr Protocol openai{"https://api.openai.com/v1", "/chat/completions", "gpt-4o-mini",
                          "OPENAI_API_KEY"};

struct Endpoint {
  bool is_anthropic = false;
  std::string model{};
  std::string url{};
  std::string key_variable{}; // Empty if it needs no key.
  std::string key{};
};

Endpoint endpoint_in(const Json& config) {
  const auto setting = [&](std::string_view key, std::string_view otherwise) {
    return std::string(config[key].view().empty() ? otherwise : text::trim(config[key].view()));
  };
  const bool is_anthropic = config["provider"] == "anthropic";
  const Protocol& protocol = is_anthropic ? anthropic : openai;
  Endpoint endpoint{is_anthropic, setting("model", protocol.model),
                    http::url_of(setting("base_url", protocol.base_url), protocol.path)};
  // A local server gets no key that was meant for the provider.
  const bool is_local = http::checked_address(endpoint.url).reach != http::Reach::internet;
  endpoint.key_variable = setting("api_key_env", is_local ? "" : protocol.key_variable);
  endpoint.key = text::trim(platform::environment(endpoint.key_variable.c_str()));
  return endpoint;
}

http::Request request_for(const Endpoint& endpoint, const Json& config, const Question& question) {
  const auto message = [](std::string_view role, std::string_view content) {
    return Json::object({{"role", role}, {"content", content}});
  };
  Json body = Json::object({{"model", endpoint.model}, {"max_tokens", config["max_tokens"]}});
  Json messages = Json::array();
  http::Request request{.url = endpoint.url,
                        .key = endpoint.key,
                        .timeout_ms = config["timeout_seconds"].integer() * 1000};
  if (endpoint.is_anthropic) {
    request.key_header = "x-api-key: ";
    request.headers = {"anthropic-version: 2023-06-01"};
  } else {
    body.set("stream", false);
  }
  if (!question.system.empty()) {
    endpoint.is_anthropic ? body.set("system", question.system)
                          : messages.push(message("system", question.system));
  }
  request.json = body.set("messages", messages.push(message("user", question.prompt))).dump();
  return request;
}

// OpenAI's reasoning models refuse `max_tokens`, and many other servers know nothing else.
bool renames_limit(http::Request& request, const http::Response& response) {
  Json body = Json::parse(request.json);
  if (response.status != 400 || !text::contains(response.body, "max_completion_tokens") ||
      !body.has("max_tokens")) {
    return false;
  }
  body.set("max_completion_tokens", body["max_tokens"].integer());
  body.erase("max_tokens");
  request.json = body.dump();
  return true;
}

Json reply_to(http::Request request, int64_t attempts) {
  for (int64_t attempt = 1;; ++attempt) {
    http::Response response = http::send(request);
    if (!response.succeeded() && renames_limit(request, response)) {
      response = http::send(request);
    }
    if (response.succeeded()) {
      return Json::parse(response.body);
    }
    const int64_t wait_s =
        response.retry_after_s > 0 ? response.retry_after_s : int64_t{1} << (attempt - 1);
    if ((response.status != 429 && response.status < 500) || attempt >= attempts ||
        wait_s > longest_wait_s) {
      throw Error(http::failure_of(request, response));
    }
    platform::sleep_ms(wait_s * 1000);
  }
}

Answer openai_answer(const Json& reply) {
  const Json choice = reply["choices"].at(0);
  return {choice["message"]["content"].string(),
          text::is_listed(choice["finish_reason"].view(), "length content_filter")};
}

Answer anthropic_answer(const Json& reply) {
  Answer answer{"", text::is_listed(reply["stop_reason"].view(),
                                    "max_tokens refusal model_context_window_exceeded")};
  for (const Json& block : reply["content"].items()) {
    answer.text += block["type"] == "text" ? block["text"].view() : "";
  }
  return answer;
}

} // namespace

Json endpoint_facts(const Json& config) {
  const auto [is_anthropic, model, url, key_variable, key] = endpoint_in(config);
  return Json::object(
      {{"provider", config["provider"]},
       {"model", model},
       {"endpoint", url},
       {"key", key_variable.empty() ? "not needed"
                                    : key_variable + (key.empty() ? " is not set" : " is set")}});
}

Answer ask_endpoint(const Json& config, const Question& question) {
  const Endpoint endpoint = endpoint_in(config);
  if (!endpoint.key_variable.empty() && endpoint.key.empty()) {
    throw Error(text::format("{} needs a key; set {}", endpoint.url, endpoint.key_variable));
  }
  try {
    const Json reply =
        reply_to(request_for(endpoint, config, question), config["attempts"].integer());
    return endpoint.is_anthropic ? anthropic_answer(reply) : openai_answer(reply);
  } catch (const Error& error) {
    throw Error(text::format("{} failed: {}. Check the [llm] table of your config.", endpoint.url,
                             error.what()));
  }
}

} // namespace wolf::llm
