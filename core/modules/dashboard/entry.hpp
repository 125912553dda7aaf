// How a browser gets in: by the token, or by a ticket that it trades for the token once. A
// browser's command line is open to other users, so only a ticket goes there.
#pragma once

#include "formats/names.hpp"

#include <openwolf/host.hpp>

namespace wolf::dashboard {

class Entry {
public:
  explicit Entry(const Host& host);

  std::string lock_path() const { return folder_ + "/state/locks/dashboard.lock"; }

  // New at every start, since a clone can bring a token that others know.
  void announce(int port, const std::string& token) const;
  void withdraw() const;
  // {url, port} of the server that is running. Null while it starts.
  Json running() const;

  // The URL with a new ticket.
  std::string issue_ticket() const;
  bool redeem(std::string_view ticket) const;

private:
  std::string token_path() const { return (folder_ + "/").append(knowledge::dashboard_token_file); }
  std::string port_path() const { return folder_ + "/state/dashboard-port"; }
  std::string ticket_path() const { return folder_ + "/state/dashboard-ticket"; }

  std::string folder_;
};

std::string new_secret();

} // namespace wolf::dashboard
