#include "util/platform/web.hpp"

#include "util/platform/libraries.hpp"
#include "util/text/strings.hpp"

#include <curl/curl.h>
#include <openwolf/boundary.hpp>

#include <memory>

namespace wolf::platform {
namespace {

void* curl_function(const char* name) {
  try {
    return load_symbol(system_library("curl", 4), name);
  } catch (const Error& error) {
    throw Error(std::string("this needs libcurl 7.77 or later; install it (") + error.what() + ")");
  }
}

// The header gives the function's type, and the library is asked for its code.
#define CURL_FUNCTION(name) reinterpret_cast<decltype(&(name))>(curl_function(#name))

struct Gathering {
  std::string& body;
  size_t most_bytes;
};

size_t gather(char* bytes, size_t /*item_size*/, size_t size, void* state) {
  const Gathering& gathering = *static_cast<Gathering*>(state);
  return gathering.body.append(bytes, size).size() > gathering.most_bytes ? 0 : size;
}

} // namespace

UrlParts parts_of_url(const std::string& url) {
  // Before 7.77, a host such as 0x7f.1 is not brought into its usual form.
  if (CURL_FUNCTION(curl_version_info)(CURLVERSION_FIRST)->version_num < 0x074D00) {
    throw Error("this needs libcurl 7.77 or later; install it");
  }
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(CURL_FUNCTION(curl_url)(),
                                                        CURL_FUNCTION(curl_url_cleanup));
  CURL_FUNCTION(curl_url_set)(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  const auto part_of = [&](CURLUPart part) {
    char* value = nullptr;
    CURL_FUNCTION(curl_url_get)(parsed.get(), part, &value, 0);
    const std::unique_ptr<char, void (*)(void*)> owner(value, CURL_FUNCTION(curl_free));
    return value != nullptr ? text::lower(value) : "";
  };
  return {part_of(CURLUPART_SCHEME), part_of(CURLUPART_HOST), part_of(CURLUPART_USER)};
}

WebAnswer ask_server(const WebRequest& request) {
  const auto append = CURL_FUNCTION(curl_slist_append);
  // Local servers often ignore "Expect: 100-continue", which then costs a second.
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      append(nullptr, "Expect:"), CURL_FUNCTION(curl_slist_free_all));
  for (const std::string& header : request.headers) {
    append(headers.get(), header.c_str());
  }
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(CURL_FUNCTION(curl_easy_init)(),
                                                      CURL_FUNCTION(curl_easy_cleanup));
  CURL* curl = handle.get();
  WebAnswer answer;
  Gathering gathering{answer.body, request.most_bytes};
  const auto set = CURL_FUNCTION(curl_easy_setopt);
  set(curl, CURLOPT_URL, request.url.c_str());
  set(curl, CURLOPT_HTTPHEADER, headers.get());
  if (!request.body.empty()) {
    set(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  }
  set(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout_ms));
  set(curl, CURLOPT_NOSIGNAL, 1L);
  set(curl, CURLOPT_WRITEFUNCTION, gather);
  set(curl, CURLOPT_WRITEDATA, &gathering);
  if (!request.may_use_proxy) {
    set(curl, CURLOPT_PROXY, "");
  }
  const CURLcode outcome = CURL_FUNCTION(curl_easy_perform)(curl);
  if (outcome == CURLE_WRITE_ERROR || outcome == CURLE_OPERATION_TIMEDOUT) {
    return {outcome == CURLE_WRITE_ERROR ? WebAnswer::Outcome::too_large
                                         : WebAnswer::Outcome::too_late};
  }
  if (outcome != CURLE_OK) {
    throw Error(CURL_FUNCTION(curl_easy_strerror)(outcome));
  }
  long status = 0;
  curl_off_t retry_after = 0;
  CURL_FUNCTION(curl_easy_getinfo)(curl, CURLINFO_RESPONSE_CODE, &status);
  CURL_FUNCTION(curl_easy_getinfo)(curl, CURLINFO_RETRY_AFTER, &retry_after);
  answer.status = status;
  answer.retry_after_s = retry_after;
  return answer;
}

} // namespace wolf::platform
