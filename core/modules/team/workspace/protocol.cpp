#include "modules/team/workspace/protocol.hpp"

#include "util/text/strings.hpp"

#include <algorithm>
#include <charconv>

namespace wolf::workspace {
namespace {

using server::Request;
using server::Response;

constexpr size_t most_candidates = 200;
constexpr size_t largest_candidate = 64 * 1024;

Response refusal(int status, std::string_view cause) {
  return {status, Json::object({{"error", cause}}).dump()};
}

std::string value_in(const std::map<std::string, std::string>& values, const std::string& key) {
  const auto found = values.find(key);
  return found == values.end() ? "" : found->second;
}

Response search(const Vault& vault, const Request& request) {
  const std::string typed = value_in(request.query, "limit");
  int64_t limit = 12;
  std::from_chars(typed.data(), typed.data() + typed.size(), limit);
  const Search search{value_in(request.query, "q"), value_in(request.query, "cite"),
                      value_in(request.query, "project"), std::clamp<int64_t>(limit, 1, 100)};
  return {200, Json::object({{"entries", Json::array_of(vault.approved(search))}}).dump()};
}

Response seed(const Vault& vault, const Request& request, const Member& member) {
  if (member.read_only) {
    return refusal(403, "this token is read-only");
  }
  Json list;
  try {
    list = Json::parse(request.body)["candidates"];
  } catch (const Error& error) {
    return refusal(400, error.what());
  }
  const std::vector<Json> candidates = list.items();
  const auto is_sound = [](const Json& each) {
    return !text::trim(each["body"].view()).empty() && each.dump().size() <= largest_candidate;
  };
  if (!list.is_array() || candidates.size() > most_candidates ||
      !std::ranges::all_of(candidates, is_sound)) {
    return refusal(400, "send up to 200 candidates, each with a body and of at most 64 KB");
  }
  const int64_t inserted = vault.offer(candidates, member);
  return {200,
          Json::object({{"inserted", inserted}, {"skipped", std::ssize(candidates) - inserted}})
              .dump()};
}

} // namespace

Response answer(const Vault& vault, const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  try {
    const std::string authorization = value_in(request.headers, "authorization");
    const std::optional<Member> member =
        text::starts_with_ignoring_case(authorization, scheme)
            ? vault.member_with(authorization.substr(scheme.size()))
            : std::nullopt;
    if (!member) {
      return refusal(401, "the token is missing or wrong");
    }
    if (request.method == "GET" && request.path == "/api/memory") {
      return search(vault, request);
    }
    return request.method == "POST" && request.path == "/api/seed"
               ? seed(vault, request, *member)
               : refusal(404, "there is no such route");
  } catch (const Error& error) {
    return refusal(500, error.what());
  }
}

} // namespace wolf::workspace
