#include "modules/dashboard/entry.hpp"

#include "modules/dashboard/gate.hpp"
#include "util/platform/files.hpp"
#include "util/platform/random.hpp"
#include "util/platform/secrets.hpp"
#include "util/text/format.hpp"

namespace wolf::dashboard {
namespace {

constexpr size_t secret_digits = 48;

std::string content_of(const std::string& path) {
  return platform::read_file_start(path, secret_digits).value_or("");
}

} // namespace

std::string new_secret() { return platform::random_hex(secret_digits); }

Entry::Entry(const Host& host) : folder_(host.notes().locate()) {
  host.notes().locate("state/locks/dashboard.lock"); // Throws if a link leads out of .wolf/.
}

void Entry::announce(int port, const std::string& token) const {
  platform::write_secret(token_path(), token);
  platform::write_secret(port_path(), std::to_string(port));
}

void Entry::withdraw() const {
  for (const std::string& path : {port_path(), ticket_path(), token_path()}) {
    platform::remove_file(path);
  }
}

Json Entry::running() const {
  const std::string port = content_of(port_path());
  return port.empty() ? Json()
                      : Json::object({{"url", text::format("http://127.0.0.1:{}/?token={}", port,
                                                           content_of(token_path()))},
                                      {"port", Json::parse(port)}});
}

std::string Entry::issue_ticket() const {
  const std::string ticket = new_secret();
  platform::write_secret(ticket_path(), ticket);
  return text::format("http://127.0.0.1:{}/?ticket={}", content_of(port_path()), ticket);
}

bool Entry::redeem(std::string_view ticket) const {
  const bool is_good = is_secret(ticket, content_of(ticket_path()));
  if (is_good) {
    platform::remove_file(ticket_path());
  }
  return is_good;
}

} // namespace wolf::dashboard
