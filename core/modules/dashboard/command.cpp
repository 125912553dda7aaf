#include "modules/dashboard/services.hpp"

#include "contracts/host.hpp"
#include "modules/dashboard/router.hpp"
#include "modules/dashboard/routes.hpp"
#include "util/platform/clock.hpp"
#include "util/platform/lock.hpp"
#include "util/platform/process.hpp"
#include "util/platform/programs.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::dashboard {
namespace {

constexpr uint64_t largest_body = 64 * 1024;

std::optional<int64_t> demanded_port(const Json& arguments) {
  if (arguments["port"].is_integer()) {
    return arguments["port"].integer();
  }
  const std::string set(text::trim(platform::environment("OPENWOLF_DASHBOARD_PORT")));
  if (set.size() > 5 || !std::ranges::all_of(set, text::is_digit)) {
    throw Error(text::format("OPENWOLF_DASHBOARD_PORT must be a port number, not '{}'", set));
  }
  return set.empty() ? std::nullopt : std::optional<int64_t>(std::stoi(set));
}

void open_browser(const Host& host, const Entry& entry) {
  try {
    platform::open_in_browser(entry.issue_ticket());
  } catch (const Error&) {
    call<host::Warn>(host, {.text = "no browser could be started; open the address yourself"});
  }
}

Result join_running(const Host& host, const Entry& entry, bool opens) {
  for (int waited_ms = 0; entry.running().is_null(); waited_ms += 10) {
    if (waited_ms > 3000) {
      throw Error("this project's dashboard is running but left no address; stop it, and start it "
                  "again");
    }
    platform::sleep_ms(10);
  }
  if (opens) {
    open_browser(host, entry);
  }
  const Json address = entry.running();
  return {address, "The dashboard is running already at " + address["url"].string()};
}

} // namespace

Result run_dashboard(const Host& host, const Json& arguments) {
  const bool opens = !arguments["no_open"].boolean();
  const std::optional<int64_t> port = demanded_port(arguments);
  if (platform::home_folder().empty()) {
    throw Error("HOME is not set, so the dashboard cannot find your projects");
  }
  const Entry entry(host);
  const platform::FileLock lock(entry.lock_path(), 0);
  if (!lock) {
    return join_running(host, entry, opens);
  }
  entry.withdraw();
  const std::string token = new_secret();
  Router router(host, entry, token);
  const auto announce = [&](int taken) {
    entry.announce(taken, token);
    const Json address = entry.running();
    call<host::Print>(host, {.text = text::format("The dashboard is at {}\nCtrl-C stops it.\n",
                                                  address["url"].view()),
                             .data = address});
    if (opens) {
      open_browser(host, entry);
    }
  };
  server::serve({.address = "127.0.0.1",
                 .port = port.value_or(host.config()["port"].integer()),
                 .largest_body = largest_body,
                 .on_listening = announce,
                 .answer = [&](const server::Request& request) { return router.answer(request); },
                 .any_port_if_taken = !port,
                 .headers = protective_headers(),
                 .publish = [&](const std::set<std::string>& roots) { return router.news(roots); },
                 .is_done = [&] { return router.is_shut_down(); }});
  entry.withdraw();
  return {};
}

} // namespace wolf::dashboard
