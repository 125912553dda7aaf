#include "modules/dashboard/gate.hpp"

#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf::dashboard {
namespace {

std::string value_in(const std::map<std::string, std::string>& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : found->second;
}

// With any port, so that a forwarded one works. A name that is made to resolve here does not.
bool is_loopback(std::string_view host) {
  for (const std::string_view name : {"127.0.0.1", "localhost", "[::1]"}) {
    if (host.starts_with(name)) {
      const std::string_view port = host.substr(name.size());
      return port.empty() ||
             (port.starts_with(':') && std::ranges::all_of(port.substr(1), text::is_digit));
    }
  }
  return false;
}

bool climbs(std::string_view path) {
  const std::string slashed = text::replace_all(path, "\\", "/");
  return path.find('\0') != std::string_view::npos ||
         std::ranges::count(text::split(slashed, '/'), "..") > 0;
}

} // namespace

server::Response refusal(int status, std::string_view cause) {
  return {status, Json::object({{"error", cause}}).dump()};
}

std::optional<server::Response> check_source(const server::Request& request) {
  const std::string host = text::lower(value_in(request.headers, "host"));
  if (!is_loopback(host)) {
    return refusal(403, "the dashboard answers only as 127.0.0.1 or localhost");
  }
  if (request.headers.contains("origin") &&
      text::lower(request.headers.at("origin")) != "http://" + host) {
    return refusal(403, "the dashboard answers only its own page");
  }
  if (climbs(request.path) || std::ranges::any_of(request.query, [](const auto& parameter) {
        return parameter.first != "query" && climbs(parameter.second);
      })) {
    return refusal(400, "a path may not hold '..'");
  }
  return std::nullopt;
}

bool has_token(const server::Request& request, std::string_view token) {
  return is_secret(value_in(request.headers, "x-openwolf-token"), token) ||
         is_secret(value_in(request.query, "token"), token);
}

bool is_secret(std::string_view given, std::string_view secret) {
  if (secret.empty() || given.size() != secret.size()) {
    return false;
  }
  unsigned difference = 0;
  for (size_t at = 0; at < secret.size(); ++at) {
    difference |= static_cast<uint8_t>(given[at] ^ secret[at]);
  }
  return difference == 0;
}

} // namespace wolf::dashboard
