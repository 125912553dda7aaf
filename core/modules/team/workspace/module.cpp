#include "contracts/host.hpp"
#include "modules/team/workspace/protocol.hpp"
#include "util/platform/random.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <openwolf/module.hpp>

namespace wolf::workspace {
namespace {

Result serve(const Host& host, const Vault& vault, const Json& arguments) {
  const std::string address = arguments["host"].string();
  const auto announce = [&](int port) {
    const std::string url = text::format(
        "http://{}:{}", text::contains(address, ":") ? "[" + address + "]" : address, port);
    call<host::Print>(host, {.text = "The workspace is at " + url + "\n",
                             .data = Json::object({{"url", url}, {"port", port}})});
  };
  server::serve({address, arguments["port"].integer(), 8U << 20U, announce,
                 [&](const server::Request& request) { return answer(vault, request); }});
  return {};
}

Result token(const Vault& vault, const Json& arguments) {
  const std::string name = text::one_line(arguments["name"].view());
  if (arguments["list"].boolean()) {
    Result result{Json::array()};
    for (const Member& member : vault.members()) {
      result.data.push(Json::object({{"name", member.name}, {"read_only", member.read_only}}));
      result.text += member.name + (member.read_only ? " (read-only)\n" : "\n");
    }
    result.text = result.text.empty() ? "Nobody has a token." : result.text;
    return result;
  }
  if (arguments["revoke"].boolean()) {
    if (!vault.revoke(name)) {
      throw Error(text::format("'{}' has no token; --list gives the names", name));
    }
    return {Json::object({{"revoked", name}}), text::format("Revoked the token of {}.", name)};
  }
  const Member member{name.empty() ? "member-" + platform::random_hex(4) : name,
                      arguments["read_only"].boolean()};
  const std::string made = vault.new_token(member);
  return {Json::object({{"name", member.name}, {"token", made}, {"read_only", member.read_only}}),
          made};
}

Result pending(const Vault& vault) {
  const std::vector<Json> entries = vault.pending();
  std::string out;
  for (const Json& entry : entries) {
    out += text::format("{}  {}\n  {}\n", entry["cite"].view(),
                        text::one_line(text::format("{} of {}, from {}: {} [{}]",
                                                    entry["type"].view(), entry["project"].view(),
                                                    entry["author"].view(), entry["title"].view(),
                                                    text::join(entry["tags"].strings(), ", "))),
                        text::replace_all(entry["body"].view(), "\n", "\n  "));
    out += entry.has("replaces") ? "  Approving it retires its earlier wordings.\n" : "";
  }
  return {Json::object({{"entries", Json::array_of(entries)}}),
          entries.empty() ? "Nothing waits." : out};
}

Result decide(const Vault& vault, const Json& arguments, bool approved) {
  std::vector<std::string> cites = arguments["ids"].strings();
  if (cites.empty() != arguments["all"].boolean()) {
    throw Error("give either ids, as `openwolf workspace pending` lists them, or --all");
  }
  for (const Json& entry : cites.empty() ? vault.pending() : std::vector<Json>()) {
    cites.push_back(entry["cite"].string());
  }
  vault.decide(cites, approved);
  return {Json::object({{approved ? "approved" : "rejected", Json::array_of(cites)}}),
          text::format("{} {}.", approved ? "Approved" : "Rejected",
                       text::counted(std::ssize(cites), "item"))};
}

class Workspace final : public Module {
public:
  explicit Workspace(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    const Vault vault(host_);
    return name == "workspace serve"     ? serve(host_, vault, arguments)
           : name == "workspace token"   ? token(vault, arguments)
           : name == "workspace pending" ? pending(vault)
                                         : decide(vault, arguments, name == "workspace approve");
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::workspace

WOLF_EXPORT_MODULE(wolf::workspace::Workspace)
