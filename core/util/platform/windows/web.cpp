#include "util/platform/web.hpp"

#include "util/platform/clock.hpp"
#include "util/platform/windows/native.hpp"
#include "util/text/strings.hpp"

#include <openwolf/boundary.hpp>

#include <array>
#include <memory>
#include <winhttp.h>
#include <winsock2.h>

namespace wolf::platform {
namespace {

using Internet = std::unique_ptr<void, decltype(&WinHttpCloseHandle)>;

// The parts point into `url`.
URL_COMPONENTS cracked(const std::wstring& url) {
  URL_COMPONENTS parts{};
  parts.dwStructSize = sizeof parts;
  parts.dwSchemeLength = parts.dwHostNameLength = parts.dwUserNameLength = parts.dwUrlPathLength =
      static_cast<DWORD>(-1);
  return WinHttpCrackUrl(url.c_str(), 0, 0, &parts) ? parts : URL_COMPONENTS{};
}

int64_t number_in_header(const Internet& exchange, DWORD header) {
  DWORD number = 0;
  DWORD size = sizeof number;
  WinHttpQueryHeaders(exchange.get(), header | WINHTTP_QUERY_FLAG_NUMBER, nullptr, &number, &size,
                      nullptr);
  return number;
}

WebAnswer failure() {
  const DWORD cause = GetLastError();
  if (cause != ERROR_WINHTTP_TIMEOUT && cause != WSAETIMEDOUT) {
    throw Error(text_of_error(cause, GetModuleHandleW(L"winhttp.dll")));
  }
  return {WebAnswer::Outcome::too_late};
}

} // namespace

UrlParts parts_of_url(const std::string& url) {
  const std::wstring whole = wide(url);
  const URL_COMPONENTS parts = cracked(whole);
  const auto part = [](const wchar_t* start, DWORD size) {
    return text::lower(narrow({start, start != nullptr ? size : 0}));
  };
  std::string host = part(parts.lpszHostName, parts.dwHostNameLength);
  in_addr numeric{};
  numeric.s_addr = host.empty() ? INADDR_NONE : inet_addr(host.c_str());
  if (numeric.s_addr != INADDR_NONE) {
    const auto [a, b, c, d] = numeric.S_un.S_un_b;
    host = text::join(
        std::array{std::to_string(a), std::to_string(b), std::to_string(c), std::to_string(d)},
        ".");
  } else if (text::contains(host, ":") && !host.starts_with('[')) {
    host = "[" + host + "]";
  }
  return {part(parts.lpszScheme, parts.dwSchemeLength), host,
          part(parts.lpszUserName, parts.dwUserNameLength)};
}

WebAnswer ask_server(const WebRequest& request) {
  const int64_t deadline_ns = monotonic_ns() + request.timeout_ms * 1'000'000;
  const std::wstring url = wide(request.url);
  const URL_COMPONENTS parts = cracked(url);
  const Internet session(WinHttpOpen(L"openwolf",
                                     request.may_use_proxy ? WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY
                                                           : WINHTTP_ACCESS_TYPE_NO_PROXY,
                                     nullptr, nullptr, 0),
                         WinHttpCloseHandle);
  const auto patience = static_cast<int>(request.timeout_ms);
  WinHttpSetTimeouts(session.get(), patience, patience, patience, patience);
  auto wait_for_headers = static_cast<DWORD>(patience); // It has a limit of its own, of 90 s.
  WinHttpSetOption(session.get(), WINHTTP_OPTION_RECEIVE_RESPONSE_TIMEOUT, &wait_for_headers,
                   sizeof wait_for_headers);
  const Internet server(
      WinHttpConnect(session.get(), wide(parts_of_url(request.url).host).c_str(), parts.nPort, 0),
      WinHttpCloseHandle);
  const Internet exchange(
      WinHttpOpenRequest(server.get(), request.body.empty() ? L"GET" : L"POST", parts.lpszUrlPath,
                         nullptr, nullptr, nullptr,
                         parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0),
      WinHttpCloseHandle);
  DWORD unwanted =
      WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES | WINHTTP_DISABLE_AUTHENTICATION;
  const auto size = static_cast<DWORD>(request.body.size());
  if (!exchange ||
      !WinHttpSetOption(exchange.get(), WINHTTP_OPTION_DISABLE_FEATURE, &unwanted,
                        sizeof unwanted) ||
      !WinHttpSendRequest(exchange.get(), wide(text::join(request.headers, "\r\n")).c_str(),
                          static_cast<DWORD>(-1), const_cast<char*>(request.body.data()), size,
                          size, 0) ||
      !WinHttpReceiveResponse(exchange.get(), nullptr)) {
    return failure();
  }
  WebAnswer answer{.status = number_in_header(exchange, WINHTTP_QUERY_STATUS_CODE),
                   .retry_after_s = number_in_header(exchange, WINHTTP_QUERY_RETRY_AFTER)};
  std::array<char, 16'384> buffer{};
  for (DWORD count = 1; count > 0; answer.body.append(buffer.data(), count)) {
    if (answer.body.size() > request.most_bytes) {
      return {WebAnswer::Outcome::too_large};
    }
    if (request.timeout_ms > 0 && monotonic_ns() > deadline_ns) {
      return {WebAnswer::Outcome::too_late};
    }
    if (!WinHttpReadData(exchange.get(), buffer.data(), buffer.size(), &count)) {
      return failure();
    }
  }
  return answer;
}

} // namespace wolf::platform
