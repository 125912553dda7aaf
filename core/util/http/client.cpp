#include "util/http/client.hpp"

#include "util/http/address.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <curl/curl.h>
#include <openwolf/boundary.hpp>

#include <memory>

namespace wolf::http {
namespace {

constexpr size_t largest_answer = 64U << 20U;

using Headers = std::unique_ptr<curl_slist, void (*)(curl_slist*)>;

size_t gather(char* bytes, size_t /*item_size*/, size_t size, void* body) {
  return static_cast<std::string*>(body)->append(bytes, size).size() > largest_answer ? 0 : size;
}

Headers headers_of(const Request& request, Address address) {
  if (!request.key.empty() && !address.encrypted && address.reach != Reach::loopback) {
    throw Error(
        "a key is sent only over https or to this machine; change the URL, or unset the key");
  }
  if (request.key.find_first_of("\r\n") != std::string::npos) {
    throw Error("the key holds a line break; correct it");
  }
  Headers headers(curl_slist_append(nullptr, "Content-Type: application/json"),
                  curl_slist_free_all);
  // Local servers often ignore "Expect: 100-continue", which then costs a second.
  curl_slist_append(headers.get(), "Expect:");
  if (!request.key.empty()) {
    curl_slist_append(headers.get(), (request.key_header + request.key).c_str());
  }
  for (const std::string& header : request.headers) {
    curl_slist_append(headers.get(), header.c_str());
  }
  return headers;
}

} // namespace

Response send(const Request& request) {
  const Address address = checked_address(request.url);
  const Headers headers = headers_of(request, address);
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = handle.get();
  Response response;
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  if (!request.json.empty()) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.c_str());
  }
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout_ms));
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, gather);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  if (address.reach != Reach::internet) {
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
  }
  if (const CURLcode outcome = curl_easy_perform(curl); outcome != CURLE_OK) {
    throw Error(outcome == CURLE_WRITE_ERROR ? "the answer is larger than 64 MB"
                : outcome == CURLE_OPERATION_TIMEDOUT
                    ? text::format("no answer came within {} s", request.timeout_ms / 1000)
                    : curl_easy_strerror(outcome));
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  response.status = status;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  response.retry_after_s = retry_after;
  return response;
}

std::string failure_of(const Request& request, const Response& response) {
  const std::string said =
      request.key.empty() ? response.body : text::replace_all(response.body, request.key, "***");
  return text::format("HTTP {} {}", response.status, text::shortened(text::one_line(said), 200));
}

std::string url_of(std::string_view base, std::string_view path) {
  return std::string(base.substr(0, base.find_last_not_of('/') + 1)).append(path);
}

std::string escaped(std::string_view text) {
  const std::unique_ptr<char, void (*)(void*)> result(
      curl_easy_escape(nullptr, std::string(text).c_str(), static_cast<int>(text.size())),
      curl_free);
  return result ? result.get() : "";
}

} // namespace wolf::http
