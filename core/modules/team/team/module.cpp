#include "modules/team/team/link.hpp"
#include "modules/team/team/push.hpp"
#include "util/http/client.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::team {
namespace {

// Takes {query, limit} or {id}. The workspace's "c-abc123" is "t-abc123" here, apart from our own.
Json search(const Host& host, const Json& arguments) {
  const Link link = link_of(host);
  const auto digits_of = [](std::string_view id) {
    return text::lower(id.substr(id.find('-') + 1));
  };
  const std::string query =
      !arguments["id"].view().empty()
          ? "cite=c-" + http::escaped(digits_of(arguments["id"].view()))
          : text::format("q={}&limit={}&project={}",
                         http::escaped(host.redact(arguments["query"].view())),
                         arguments["limit"].integer(), http::escaped(link.project));
  Json entries = Json::array();
  for (Json entry : link.call("/api/memory?" + query)["entries"].items()) {
    entries.push(entry.set("id", "t-" + digits_of(entry["cite"].view())));
  }
  return Json::object({{"entries", entries}});
}

class Team final : public Module {
public:
  explicit Team(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    return name == "link"   ? link_command(host_, arguments)
           : name == "push" ? push(host_, arguments)
                            : Result{search(host_, arguments)};
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::team

WOLF_EXPORT_MODULE(wolf::team::Team)
