#include "contracts/team.hpp"
#include "modules/team/team/link.hpp"
#include "modules/team/team/push.hpp"
#include "util/http/client.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::team {
namespace {

// The workspace's "c-abc123" is "t-abc123" here, apart from our own.
Search::Reply search(const Host& host, const Search::Request& arguments) {
  const Link link = link_of(host);
  const auto digits_of = [](std::string_view id) {
    return text::lower(id.substr(id.find('-') + 1));
  };
  const std::string query =
      !arguments.id.empty()
          ? "cite=c-" + http::escaped(digits_of(arguments.id))
          : text::format("q={}&limit={}&project={}", http::escaped(host.redact(arguments.query)),
                         arguments.limit, http::escaped(link.project));
  std::vector<Json> entries;
  for (Json entry : link.call("/api/memory?" + query)["entries"].items()) {
    entries.push_back(entry.set("id", "t-" + digits_of(entry["cite"].view())));
  }
  return {.entries = entries};
}

class Team final : public Module {
public:
  explicit Team(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Search>(name, arguments)) {
      return answer<Search>(search(host_, *request));
    }
    return name == "link" ? link_command(host_, arguments) : push(host_, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::team

WOLF_EXPORT_MODULE(wolf::team::Team)
