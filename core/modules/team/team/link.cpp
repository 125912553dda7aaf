#include "modules/team/team/link.hpp"

#include "formats/names.hpp"
#include "util/git/command.hpp"
#include "util/http/address.hpp"
#include "util/http/client.hpp"
#include "util/platform/descriptors.hpp"
#include "util/platform/paths.hpp"
#include "util/platform/process.hpp"
#include "util/platform/secrets.hpp"
#include "util/platform/text_files.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

namespace wolf::team {
namespace {

using knowledge::remote_token_file;
constexpr std::string_view probe = "/api/memory?limit=1";

// A clone can bring a token file of its own, so where notes go is kept with the user.
Store links(const Host& host) {
  return host.store(
      StoreKind::user,
      {"CREATE TABLE links(notes TEXT PRIMARY KEY, url TEXT NOT NULL, project TEXT NOT NULL)"});
}

// Empty if there is none for this URL. An older tool's file may hold the bare token.
std::string stored_token(const Host& host, std::string_view url) {
  const std::string bytes =
      platform::read_text(host.notes().locate(remote_token_file)).value_or("");
  const std::string_view content = text::trim(text::without_bom(bytes));
  if (!content.starts_with('{')) {
    return std::string(content);
  }
  try {
    const Json stored = Json::parse(content);
    return http::url_of(stored["base_url"].view(), "") == url ? stored["token"].string() : "";
  } catch (const Error& error) {
    throw Error(text::format(".wolf/{}: {}; run `openwolf link` with --url and --token",
                             remote_token_file, error.what()));
  }
}

Result described(const Link& link) {
  return {Json::object({{"linked", true}, {"url", link.url}, {"project", link.project}}),
          text::format("Linked to {} as {}.", link.url, link.project)};
}

void require_ignored(const Host& host) {
  const auto succeeds = [&](std::vector<std::string> arguments) {
    return git::output_in(host.notes().locate(), std::move(arguments)).has_value();
  };
  if (succeeds({"rev-parse", "--git-dir"}) &&
      !succeeds({"check-ignore", "-q", std::string(remote_token_file)})) {
    throw Error(text::format("git would commit .wolf/{0}. Run `openwolf init`, and if it is "
                             "tracked `git rm --cached .wolf/{0}`.",
                             remote_token_file));
  }
}

// Without its token, and empty if there is none.
Link stored_link(const Host& host) {
  Statement row = links(host).query("SELECT url, project FROM links WHERE notes = ?",
                                    {Verbatim{host.notes().locate()}});
  return row.next() ? Link{row.text(0), "", row.text(1)} : Link{};
}

// What is not given stays as it was.
Result make_link(const Host& host, const Json& arguments) {
  Link link{http::url_of(text::trim(arguments["url"].view()), ""), arguments["token"].string(),
            text::one_line(arguments["project"].view())};
  const Link before = stored_link(host);
  link.url = link.url.empty() ? before.url : link.url;
  link.project = link.project.empty() && link.url == before.url ? before.project : link.project;
  if (link.url.empty()) {
    throw Error("give the workspace with --url");
  }
  if (const http::Address address = http::checked_address(link.url);
      !address.encrypted && address.reach != http::Reach::loopback) {
    throw Error("a workspace on another machine needs https; docs/git.md shows a proxy for it");
  }
  link.token = text::trim(link.token == "-"    ? platform::read_all(platform::standard_input, 4096)
                          : link.token.empty() ? stored_token(host, link.url)
                                               : link.token);
  if (!link.token.starts_with("owp_")) {
    throw Error("give a workspace token with --token; `openwolf workspace token NAME` makes one");
  }
  link.project = link.project.empty()
                     ? platform::file_name_of(platform::parent_of(host.notes().locate()))
                     : link.project;
  require_ignored(host);
  link.call(std::string(probe));
  platform::write_secret(platform::join_path(host.notes().locate(), remote_token_file),
                         Json::object({{"token", link.token}, {"base_url", link.url}}).pretty());
  links(host).run("INSERT OR REPLACE INTO links VALUES(?, ?, ?)",
                  {Verbatim{host.notes().locate()}, Verbatim{link.url}, Verbatim{link.project}});
  return described(link);
}

} // namespace

Json Link::call(const std::string& target, const Json& body) const {
  const http::Request request{.url = url + target,
                              .json = body.is_null() ? "" : body.dump(),
                              .key = token,
                              .timeout_ms = 20'000};
  try {
    const http::Response response = http::send(request);
    if (!response.succeeded()) {
      throw Error(response.status == 401   ? "it refuses the token; link again with a valid one"
                  : response.status == 402 ? "its plan's limit is reached"
                  : response.status == 403
                      ? "the token is read-only; link again with one that can push"
                      : http::failure_of(request, response));
    }
    return target == probe || text::trim(response.body).empty() ? Json()
                                                                : Json::parse(response.body);
  } catch (const Error& error) {
    throw Error(text::format("the workspace {} failed: {}", url, error.what()));
  }
}

Link link_of(const Host& host) {
  Link link = stored_link(host);
  link.token = link.url.empty() ? "" : stored_token(host, link.url);
  if (link.token.empty()) {
    throw Error("this project is not linked; run `openwolf link --url URL --token TOKEN`");
  }
  return link;
}

Result link_command(const Host& host, const Json& arguments) {
  if (arguments["unlink"].boolean()) {
    links(host).run("DELETE FROM links WHERE notes = ?", {Verbatim{host.notes().locate()}});
    platform::remove_file(platform::join_path(host.notes().locate(), remote_token_file));
  } else if (arguments.has("url") || arguments.has("token") || arguments.has("project")) {
    return make_link(host, arguments);
  }
  if (stored_link(host).url.empty()) {
    return {Json::object({{"linked", false}}),
            "Not linked. To link: openwolf link --url URL --token TOKEN"};
  }
  const Link link = link_of(host);
  link.call(std::string(probe));
  return described(link);
}

} // namespace wolf::team
